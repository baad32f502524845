export const DATE_FORMATS = [
  'DD.MM.YYYY',
  'MM/DD/YYYY',
  'MM-DD-YYYY',
  'YYYY.MM.DD',
  'YYYY/MM/DD',
  'YYYY-MM-DD',
] as const;
export type DateFormat = (typeof DATE_FORMATS)[number];

export const DATE_LENGTH = 10;

const DATE_NAME = /DAT(?!A)|DATAB|STIDA|BEGDA|ENDDA|EEIND|EINDT|ZFBDT|FAEDT|AUGDT|CPUDT|ERSDA|LAEDA|G[SL]TR[PS]/;
const DATE_WORD = /\bdate\b|datum|fecha|^data\b|дата|tarih|日付|日期|日$|일자/i;

/** SAP GUI has no type for dates, and a material number can look like one. So its name or description must say so. */
export function isCalledDate(name: string, ...descriptions: string[]): boolean {
  const field = name.replace(/-(LOW|HIGH)$/, '').replace(/.*-/, '');
  return DATE_NAME.test(field) || descriptions.some((text) => DATE_WORD.test(text));
}

const shapes = new Map<string, RegExp>();

function shapeOf(format: string): RegExp {
  let shape = shapes.get(format);
  if (!shape) {
    const source = format.replaceAll('.', '\\.').replace(/YYYY|MM|DD/g, (part) => `(?<${part}>\\d{${part.length}})`);
    shapes.set(format, (shape = new RegExp(`^${source}$`)));
  }
  return shape;
}

/** The ISO date, if `text` is a day of the calendar in this format. */
export function parseDate(text: string, format: string): string | undefined {
  const parts = shapeOf(format).exec(text.trim())?.groups;
  if (!parts) return undefined;
  const [year, month, day] = [Number(parts.YYYY), Number(parts.MM), Number(parts.DD)];
  // The leap years repeat every 400, and Date treats years below 100 specially.
  const days = new Date(Date.UTC(2000 + (year % 400), month, 0)).getUTCDate();
  const exists = year > 0 && month >= 1 && month <= 12 && day >= 1 && day <= days;
  return exists ? `${parts.YYYY}-${parts.MM}-${parts.DD}` : undefined;
}

export function isIsoDate(text: string): boolean {
  return parseDate(text, 'YYYY-MM-DD') !== undefined;
}

export function formatDate(iso: string, format: string): string {
  const [year = '', month = '', day = ''] = iso.split('-');
  return format.replace('YYYY', year).replace('MM', month).replace('DD', day);
}

/** SAP shows a date that was never set as zeros. */
export function isInitialDate(text: string): boolean {
  return /^[0./\s-]*$/.test(text);
}
