// The line items behind FBL1N. Each cell is computed from its record's number.
import type { AlvColumn } from '../kit/alv-lines.ts';
import { amount, code, date, text } from '../kit/dictionary.ts';
import type { Dialog } from '../server/dialog.ts';
import { addDays, fromCents } from '../server/notation.ts';
import type { Text } from '../server/text.ts';
import { companyCode, currency, cycle, DOCUMENT_DATE, ITEM, POSTING_DATE, VENDORS, vendor } from './master-data.ts';

export const COLUMNS: AlvColumn[] = [
  { ...vendor('KONTO'), key: true },
  code('BELNR', ['Document Number', 'Belegnummer', '伝票番号'], 10),
  code('BUZEI', ITEM, 3),
  date('BLDAT', DOCUMENT_DATE),
  { ...amount('WRSHB', ['Amount in doc. curr.', 'Betrag in Belegwährung', '伝票通貨額']), currency: 'WAERS' },
  currency('WAERS', { label: ['Document currency', 'Belegwährung', '伝票通貨'] }),
  { ...amount('DMSHB', ['Amount in local currency', 'Betrag in Hauswährung', '国内通貨額']), currency: 'HWAER' },
  currency('HWAER', { label: ['Local Currency', 'Hauswährung', '国内通貨'] }),
  code('BLART', ['Document Type', 'Belegart', '伝票タイプ'], 2),
  code('ZUONR', ['Assignment', 'Zuordnung', 'ソートキー'], 18),
  code('XBLNR', ['Reference', 'Referenz', '参照'], 16),
  date('BUDAT', POSTING_DATE),
  date('FAEDT', ['Net due date', 'Nettofälligkeit', '支払期日']),
  companyCode('BUKRS'),
  code('UMSKZ', ['Special G/L ind.', 'Sonderhauptb.Kennz.', '特殊仕訳コード'], 1),
  code('AUGBL', ['Clearing Document', 'Ausgleichsbeleg', '消込伝票'], 10),
  code('ICO_AUGP', ['Cleared/open items symbol', 'Symbol offen/ausgeglichen', '消込済/未消込明細シンボル'], 4),
  text('SGTXT', ['Text', 'Text', 'テキスト'], 50),
];

const TEXTS = [
  'Steel delivery',
  'Fracht März',
  '',
  '精密部品 納品',
  'Поставка труб',
  '=1+1',
  'Pipe 2" | flange, long',
  '-2% Skonto',
];
const OPEN: Text = ['Open', 'Offen', '未消込'];
const CLEARED: Text = ['Cleared', 'Ausgeglichen', '消込済'];
const DAYS = Array.from({ length: 400 }, (_, day) => addDays('2026-01-01', day));

/** After company code 1000's open items come these groups, of 30 records each. */
const EXTRAS = ['special', 'cleared', 'other company'] as const;
const GROUP_SIZE = 30;

export function vendorItems(dialog: Dialog): { count: number; cells: (record: number, column: string) => string } {
  const { items } = dialog.options;
  const groupOf = (n: number): (typeof EXTRAS)[number] | undefined =>
    n < items ? undefined : EXTRAS[Math.floor((n - items) / GROUP_SIZE)];
  const isPayment = (n: number): boolean => n % 7 === 3;
  const isDollars = (n: number): boolean => n % 5 === 2;
  const cents = (n: number): number => (((n * 104_729 + 123_455) % 2_500_000) + 1) * (isPayment(n) ? 1 : -1);
  const day = (n: number, later: number): string => cycle(DAYS, ((n * 11 + 14) % 360) + later);
  const cells: Record<string, (n: number) => string> = {
    KONTO: (n) => cycle(VENDORS, n)[0],
    BELNR: (n) => String(1_900_000_000 + n),
    BUZEI: (n) => `00${(n % 3) + 1}`,
    BLDAT: (n) => day(n, 0),
    WRSHB: (n) => fromCents(cents(n)),
    WAERS: (n) => (isDollars(n) ? 'USD' : 'EUR'),
    DMSHB: (n) => fromCents(isDollars(n) ? Math.round(cents(n) * 0.92) : cents(n)),
    HWAER: () => 'EUR',
    BLART: (n) => (isPayment(n) ? 'KZ' : 'KR'),
    ZUONR: (n) => String(4711 + n * 3).padStart(10, '0'),
    XBLNR: (n) => `INV-${String(n + 1).padStart(6, '0')}`,
    BUDAT: (n) => day(n, 2),
    FAEDT: (n) => day(n, 30),
    BUKRS: (n) => (groupOf(n) === 'other company' ? '2000' : '1000'),
    UMSKZ: (n) => (groupOf(n) === 'special' ? 'A' : ''),
    AUGBL: (n) => (groupOf(n) === 'cleared' ? String(1_500_000_000 + n) : ''),
    ICO_AUGP: (n) => (groupOf(n) === 'cleared' ? `@5B\\Q${dialog.say(CLEARED)}@` : `@5C\\Q${dialog.say(OPEN)}@`),
    SGTXT: (n) => cycle(TEXTS, n),
  };
  return { count: items + EXTRAS.length * GROUP_SIZE, cells: (record, column) => cells[column]?.(record) ?? '' };
}
