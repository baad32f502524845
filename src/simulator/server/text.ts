import type { Options } from '../options.ts';

export type Language = Options['language'];

/** A plain string is the same in every language. */
export type Text = string | readonly [en: string, de: string, ja: string];

const POSITION = { EN: 0, DE: 1, JA: 2 } as const;

export function translate(text: Text, language: Language): string {
  return typeof text === 'string' ? text : text[POSITION[language]];
}

/** Replaces `&1`, `&2` and so on. */
export function fill(text: Text, ...parameters: Text[]): Text {
  const filled = (language: Language): string =>
    translate(text, language).replace(/&(\d)/g, (_, n: string) => translate(parameters[Number(n) - 1] ?? '', language));
  return [filled('EN'), filled('DE'), filled('JA')];
}

export interface Message {
  type: string;
  id: string;
  number: string;
  text: Text;
  parameters: Text[];
}

/** Declares a message as ABAP writes it: `E305(M3)` is error 305 of class M3. */
export function message(code: `${string}(${string})`, text: Text): (...parameters: Text[]) => Message {
  return (...parameters) => ({
    type: code.slice(0, 1),
    number: code.slice(1, 4),
    id: code.slice(5, -1),
    text: fill(text, ...parameters),
    parameters,
  });
}

/** An E or W message, which ends the dialog step and puts the cursor on the field at fault. */
export class Refusal extends Error {
  constructor(
    readonly reason: Message,
    readonly field?: string,
    /** Tells the rows of a table apart. */
    readonly record?: object,
  ) {
    super(translate(reason.text, 'EN'));
  }
}
