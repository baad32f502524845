// What an agent and its workers say to each other. The `sap-flow` template is the other side.
import { z } from 'zod';
import { record } from '../data.ts';
import type { Status } from '../request.ts';

/** The signal that the agent pauses on. */
export const SIGNAL = 'sapwright.worker';
export const DESKTOP_NAME = /^[a-z0-9][a-z0-9_-]{0,39}$/;
const MOST_ROWS = 1000;

/** Enough of an order to answer it, whatever else is wrong with it. */
const envelope = z.looseObject({
  desktop: z.string(),
  /** The installation that has claimed it. */
  worker: z.string().optional(),
  result: z.unknown().optional(),
});
export type Envelope = z.infer<typeof envelope>;

const board = z.object({ sapwright: z.looseObject({ orders: z.array(envelope) }) });
export type Board = z.infer<typeof board>['sapwright'];

/** What all the orders of a run share. */
export const job = z.object({
  version: z.literal(1, 'is not 1: the agent needs another version of Sapwright'),
  flow: z.string().max(100),
  /** As `PRD/100`. */
  system: z.string().max(20),
  batch: z.string().trim().min(1).max(200),
  /** The columns that decided which desktop has a row. */
  key: z.array(z.string()).max(50),
  desktops: z.array(z.string()).min(1),
});

const rows = z.array(z.object({ row: z.int().min(1), values: record }));
export const order = job.extend({ desktop: z.string(), rows: rows.min(1).max(MOST_ROWS) });
/** One desktop's part of a run. */
export type Order = z.infer<typeof order>;

export interface RowResult {
  row: number;
  status: Status;
  document?: string;
  message?: string;
  read?: Record<string, string | boolean>;
}

/** All that leaves the desktop. */
export interface OrderResult {
  rows: RowResult[];
  /** Why the order was refused, or ended early. */
  problem?: string;
}

/** Without a result, it claims the order. */
export interface Report {
  desktop: string;
  worker: string;
  result?: OrderResult;
}

/** Why an order is not run, in words that may go to the cloud: nothing from SAP, and no path. */
export class Declined extends Error {}

/** The orders in a run's shared state, if it has any. */
export function boardOf(shared: unknown): Board | undefined {
  return board.safeParse(shared).data?.sapwright;
}

export function orderOf(board: Board, { desktop, rows }: Envelope): Order {
  const { data, error } = order.safeParse({ ...board, desktop, rows });
  if (!data)
    throw new Declined(`The order cannot be read.\n${z.prettifyError(new z.ZodError(error.issues.slice(0, 5)))}`);
  // They would become one document, and each be reported as done.
  if (new Set(data.rows.map(({ row }) => row)).size < data.rows.length)
    throw new Declined('Two rows of the order have the same number.');
  return data;
}
