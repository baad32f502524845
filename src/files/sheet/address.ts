// Columns count from 0, and rows from 1.

export interface Address {
  column: number;
  row: number;
}

export function parseAddress(text: string): Address {
  const [, letters, row] = /^([A-Z]{1,3})(\d+)$/.exec(text) ?? [];
  if (!letters) throw new Error(`${text.slice(0, 20)} is not a cell address`);
  let column = 0;
  for (const letter of letters) column = column * 26 + letter.charCodeAt(0) - 64;
  return { column: column - 1, row: Number(row) };
}

export function columnLetters(column: number): string {
  return column < 0 ? '' : columnLetters(Math.floor(column / 26) - 1) + String.fromCharCode(65 + (column % 26));
}
