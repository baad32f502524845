import type { Change, PendingCommit, Response } from '../../work/question.ts';

export interface Picture {
  png: Buffer;
  caption: string;
}

export interface Decision extends Pick<Response, 'answer' | 'channel'> {
  at: Date;
}

/** One action in SAP with the input that it sent, or something that happened between actions. */
export interface Entry {
  at: Date;
  title: string;
  /** System, client and user. */
  logon?: string;
  session?: number;
  /** The rows of a sheet that it was for. */
  subject?: string;
  transaction?: string;
  /** Its title. */
  screen?: string;
  values: Change[];
  /** Further lines, by label. */
  facts: [string, string][];
  pictures: Picture[];
  decision?: Decision;
  commit?: Pick<PendingCommit, 'changes' | 'transportRequest'> & { document?: string };
  /** SAP's message or popup. */
  answer?: string;
  /** Why it was not carried out, or what SAP objected to. */
  problem?: string;
}

export interface Evidence {
  title: string;
  started: Date;
  ended: Date;
  entries: Entry[];
  /** What the record lacks. */
  limits: string[];
}

/** A document, whatever its format. A table's `widths` are percentages; without a `head`, its first column labels. */
export type Block =
  | { kind: 'title' | 'section' | 'step' | 'text' | 'note' | 'warning'; text: string }
  | { kind: 'table'; widths: number[]; head?: string[]; rows: string[][] }
  | ({ kind: 'picture' } & Picture);

export function shown(value?: string | boolean): string {
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  return value === undefined ? '(not seen)' : value || '(empty)';
}
