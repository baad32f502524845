// The purchase orders that ME22N and ME2M share: 15 of them, with 67 items.
import { addDays, fromCents } from '../server/notation.ts';
import type { Values } from '../server/screen.ts';
import { stored } from '../server/system.ts';
import { message, type Text } from '../server/text.ts';
import { cycle, materialDescription, materialNumber, VENDORS } from './master-data.ts';

export interface PurchaseOrder {
  header: Values;
  items: Values[];
}

export const FIRST_ORDER = '4500000001';
export const ORDER_NUMBER: Text = ['Purchasing Document', 'Einkaufsbeleg', '購買伝票'];
export const DELIVERY_DATE: Text = ['Deliv. Date', 'Lieferdatum', '納入期日'];
export const NET_PRICE: Text = ['Net Price', 'Nettopreis', '正味価格'];
export const COMPLETED: Text = ['Deliv. Compl.', 'Endlieferung', '納入完了'];

export const orderChanged = message('S023(06)', [
  'Standard PO &1 changed',
  'Normalbestellung &1 geändert',
  '標準購買発注 &1 が変更されました',
]);
export const nothingChanged = message('S022(06)', [
  'No data changed',
  'Es wurden keine Daten geändert',
  'データは変更されていません',
]);

function item(order: number, line: number): Values {
  const index = order * 30 + line;
  return {
    'MEPO1211-EBELP': String((line + 1) * 10),
    'MEPO1211-EMATN': materialNumber(index),
    'MEPO1211-TXZ01': materialDescription(index),
    'MEPO1211-MENGE': String((line + 1) * 250),
    'MEPO1211-MEINS': 'EA',
    'MEPO1211-EEIND': addDays('2027-02-15', line + order),
    'MEPO1211-NETPR': fromCents(123_456 + index * 1_025),
    'MEPO1211-WAERS': order % 4 === 3 ? 'USD' : 'EUR',
    'MEPO1211-NAME1': '1000',
    'MEPO1211-ELIKZ': '',
  };
}

function order(index: number): [string, PurchaseOrder] {
  const number = String(Number(FIRST_ORDER) + index);
  const header = {
    'MEPO_TOPLINE-EBELN': number,
    'MEPO_TOPLINE-SUPERFIELD': cycle(VENDORS, index)[0],
    'MEPO_TOPLINE-BEDAT': addDays('2026-12-14', index),
    'MEPO1226-ZTERM': 'ZB01',
    'MEPO1222-EKORG': '1000',
    'MEPO1222-EKGRP': '001',
  };
  return [number, { header, items: Array.from({ length: index === 0 ? 25 : 3 }, (_, line) => item(index, line)) }];
}

export const purchaseOrders = stored(() => new Map(Array.from({ length: 15 }, (_, index) => order(index))));
