export const DATE_FORMATS = [
  'DD.MM.YYYY',
  'MM/DD/YYYY',
  'MM-DD-YYYY',
  'YYYY.MM.DD',
  'YYYY/MM/DD',
  'YYYY-MM-DD',
] as const;
export type DateFormat = (typeof DATE_FORMATS)[number];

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

export function formatDate(iso: string, format: string): string {
  const [year = '', month = '', day = ''] = iso.split('-');
  return format.replace('YYYY', year).replace('MM', month).replace('DD', day);
}

/** SAP shows a date that was never set as zeros. */
export function isInitialDate(text: string): boolean {
  return /^[0./\s-]*$/.test(text);
}
