// The data that several transactions share, and the fields that hold it.
import { checked } from '../kit/dictionary.ts';
import { restricted } from '../kit/value-help.ts';
import type { Entry, Field, Values } from '../server/screen.ts';
import { stored } from '../server/system.ts';
import { message, Refusal, type Text } from '../server/text.ts';

const GRADES = ['High-Grade', 'Standard', 'Galvanised', 'Polished', 'Reinforced'];
const SUBSTANCES = ['Steel', 'Copper', 'Aluminium', 'Brass'];
const SHAPES = ['Plate', 'Pipe', 'Rod', 'Flange', 'Bracket'];

export function cycle<T>(list: readonly T[], index: number): T {
  return list[index % list.length] as T;
}

export const materialNumber = (index: number): string => `MAT-${String((index % 500) + 1).padStart(3, '0')}`;

export function materialDescription(index: number): string {
  const size = 10 + Math.floor(index / 100) * 5;
  return `${cycle(GRADES, Math.floor(index / 20))} ${cycle(SUBSTANCES, Math.floor(index / 5))} ${cycle(SHAPES, index)} ${size}mm`;
}

function seedMaterial(index: number): [string, Values] {
  const values = {
    'RMMG1-MATNR': materialNumber(index),
    'MAKT-MAKTX': materialDescription(index),
    'MARA-MEINS': 'EA',
    'MARA-MATKL': '001',
    'MARA-BISMT': `A${4000 + index}`,
    'MARA-MSTAE': '',
    'MARA-BRGEW': `${1250 + index}.500`,
    'MARA-NTGEW': `${1200 + index}.250`,
    'MARA-GEWEI': 'KG',
    'MARC-EKGRP': '001',
    'MARC-KAUTB': '',
    'MARC-DISMM': 'PD',
    'MARC-DISPO': '001',
    'MARC-MINBE': '250',
    'MARC-EISBE': String(100 + index),
    'MARC-PLIFZ': '14',
    'MARC-MMSTD': '2026-11-23',
    'MBEW-STPRS': `${1234 + index}.56`,
    LONGTEXT: 'Deliver on pallets.\nInspection certificate 3.1 required.',
  };
  return [materialNumber(index), values];
}

export const materials = stored(() => new Map(Array.from({ length: 500 }, (_, index) => seedMaterial(index))));

export const unknownMaterial = message('E305(M3)', [
  'The material &1 does not exist or is not activated',
  'Das Material &1 ist nicht vorhanden oder nicht aktiviert',
  '品目 &1 は登録されていないか、有効化されていません',
]);

const notInCheckTable = message('E058(00)', [
  'Entry &1 does not exist in &2 (check entry)',
  'Eintrag &1 ist in &2 nicht vorhanden (Eingabe prüfen)',
  'エントリ &1 は &2 に存在しません (入力を確認してください)',
]);

/** The foreign key check. */
export function mustBeIn(table: string, entries: readonly Entry[], values: Values, name: string): void {
  const value = values[name];
  if (value && !entries.some(([key]) => key === value)) throw new Refusal(notInCheckTable(value, table), name, values);
}

export const PLANTS: Entry[] = [
  ['0010', 'Walldorf'],
  ['1000', 'Hamburg'],
  ['1100', 'Berlin'],
  ['2000', 'Rotterdam'],
];
export const UNITS: Entry[] = [
  ['EA', ['each', 'Stück', '個']],
  ['KG', ['Kilogram', 'Kilogramm', 'キログラム']],
  ['M', ['Meter', 'Meter', 'メートル']],
];
const CURRENCIES: Entry[] = [
  ['EUR', ['Euro', 'Euro', 'ユーロ']],
  ['USD', ['US Dollar', 'US-Dollar', '米ドル']],
];
const COMPANY_CODES: Entry[] = [
  ['1000', 'Demo Werke AG'],
  ['2000', 'Demo Works BV'],
];
export const VENDORS: Entry[] = [
  ['100001', 'Nordstahl GmbH'],
  ['100002', 'Müller & Söhne KG'],
  ['100003', '東京精密部品株式会社'],
  ['100004', 'ООО Уралметалл'],
  ['100005', 'Ελληνικά Μέταλλα ΑΕ'],
  ['100006', 'Acme Fasteners, Inc.'],
];

export const MATERIAL: Text = ['Material', 'Material', '品目'];
export const QUANTITY: Text = ['Quantity', 'Menge', '数量'];
export const ITEM: Text = ['Item', 'Position', '明細'];
export const DESCRIPTION: Text = ['Description', 'Bezeichnung', 'テキスト'];
export const SHORT_TEXT: Text = ['Short Text', 'Kurztext', 'テキスト (短)'];
export const DOCUMENT_DATE: Text = ['Document Date', 'Belegdatum', '伝票日付'];
export const POSTING_DATE: Text = ['Posting Date', 'Buchungsdatum', '転記日付'];
export const CHECK: Text = ['Check', 'Prüfen', 'チェック'];
export const POST: Text = ['Post', 'Buchen', '転記'];
export const DELETE: Text = ['Delete', 'Löschen', '削除'];

type DataElement = (name: string, rest?: Partial<Field>) => Field;

function element(label: Text, length: number, entries: readonly Entry[]): DataElement {
  return (name, rest) => checked(name, label, length, entries, rest);
}

export const plant = element(['Plant', 'Werk', 'プラント'], 4, PLANTS);
export const unit = element(['Unit', 'Einheit', '数量単位'], 3, UNITS);
export const currency = element(['Currency', 'Währung', '通貨'], 5, CURRENCIES);
export const companyCode = element(['Company code', 'Buchungskreis', '会社コード'], 4, COMPANY_CODES);
export const vendor = element(['Vendor', 'Lieferant', '仕入先'], 10, VENDORS);

export const material: DataElement = (name, rest) => ({
  name,
  label: MATERIAL,
  description: ['Material Number', 'Materialnummer', '品目コード'],
  length: 18,
  help: restricted(MATERIAL, ({ system }) =>
    [...materials(system)].map(([key, values]) => [key, values['MAKT-MAKTX'] ?? '']),
  ),
  ...rest,
});
