// A list does not say which lines are totals. Colour, stars and words each hint at it, and each also occurs in records.
import { isNumber } from '../values/decimal.ts';
import { Color, type Piece } from './list-layout.ts';
import type { Shown } from './table.ts';

const WORD =
  /^((grand |sub-?)?totals?|sum|summary|(gesamt|zwischen|end)?summe|gesamt|sous-total|totale|итого|[合小総总][計计])/iu;
const AFTER_WORD = /^[\s:.]*$|^:|^ (for|of|für|\d|[A-Z]{3}$)/;

/** Tells total lines from records, in the order of the list. */
export class ListTotals {
  /** The columns that every record so far has filled. */
  private usual?: number[];

  /** 0 for a record. SAP writes one star more for each level. */
  levelOf(line: Piece[], cells: Shown[]): number {
    if (this.isTotal(line, cells)) return Math.max(1, partsOf(line).stars.length);
    this.usual = (this.usual ?? [...cells.keys()]).filter(
      (column) => typeof cells[column] === 'string' && cells[column],
    );
    return 0;
  }

  isTotal(line: Piece[], cells: Shown[]): boolean {
    const { texts, stars, label } = partsOf(line);
    const coloured = texts.filter(({ color }) => color === Color.total);
    if (coloured.length > 0 && coloured.length === texts.length) return true;
    if (!texts.some(({ text }) => isNumber(text))) return false;
    const word = WORD.exec(label)?.[0];
    const isWorded = word !== undefined && AFTER_WORD.test(label.slice(word.length));
    const isSparse = this.usual?.some((column) => cells[column] === '') ?? false;
    const isBare = texts.slice(1).every(({ text }) => isNumber(text) || /^[A-Z]{1,3}$/.test(text.trim()));
    const lacksKey = cells[this.usual?.[0] ?? -1] === '';
    if (stars) return word !== undefined || isSparse || isBare;
    if (isWorded) return isSparse || isBare || coloured.length > 0;
    return coloured.some(({ text }) => isNumber(text)) && (lacksKey || (word !== undefined && isSparse));
  }
}

function partsOf(line: Piece[]): { texts: Piece[]; stars: string; label: string } {
  const texts = line.filter(({ element }) => element.kind !== 'checkbox');
  const [, stars = '', label = ''] = /^(\**)\s*(.*)$/s.exec(texts[0]?.text.trim() ?? '') ?? [];
  return { texts, stars, label: label || (texts[1]?.text.trim() ?? '') };
}
