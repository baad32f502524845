// A worker's files: who it is, what a person allows it, and the orders that it has begun.
import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { sha256 } from '../../work/sha256.ts';
import { storedCovers } from '../approvals.ts';
import { FlowError } from '../errors.ts';
import { alone } from '../lock.ts';
import { fileName, writeJson } from '../store.ts';
import { DESKTOP_NAME, type OrderResult } from './protocol.ts';

const VERSION = 1;

/** A person's standing approval of one flow. */
const grant = z.object({
  id: z.string(),
  flow: z.string(),
  flow_sha256: z.string(),
  /** As `PRD/100`. */
  system: z.string(),
  user: z.string(),
  /** Who may send rows. */
  agent: z.object({ api: z.string(), tenant: z.string(), id: z.string(), name: z.string() }),
  rows: z.int(),
  expires: z.iso.datetime(),
  /** What goes back besides status and document number. */
  share: z.array(z.enum(['messages', 'values'])),
  covers: storedCovers,
});
export type Grant = z.infer<typeof grant>;

/** Written before an order touches SAP, and again before its result is sent. */
const receipt = z.object({
  begun: z.iso.datetime(),
  /** How many rows it has used of which grant. */
  used: z.record(z.string(), z.int()),
  result: z.custom<OrderResult>().optional(),
});
export type Receipt = z.infer<typeof receipt>;

export class Desk {
  private readonly folder: string;

  constructor(
    home: string,
    readonly name: string,
  ) {
    if (!DESKTOP_NAME.test(name))
      throw new FlowError(`${JSON.stringify(name)} cannot name a worker. Use up to 40 of a-z, 0-9, - and _.`);
    this.folder = join(home, 'workers', name);
  }

  /** One process at a time is this worker. `id` stands for its journals: a new home folder or computer has another. */
  occupy<T>(use: (id: string) => Promise<T>): Promise<T> {
    const taken = (): Error => new FlowError(`The worker ${this.name} is already running here.`);
    return alone(this.folder, taken, () => {
      const seed = this.read('identity.json', z.object({ seed: z.string() }))?.seed ?? randomUUID();
      this.write('identity.json', { seed });
      return use(sha256(`${seed} ${hostname()}`).slice(0, 16));
    });
  }

  get grants(): Grant[] {
    return this.all('approvals', grant);
  }

  grant(flow: string): Grant | undefined {
    return this.read(grantFile(flow), grant);
  }

  /** In place of the flow's earlier one. */
  allow(given: Grant): void {
    this.write(grantFile(given.flow), given);
  }

  /** False if there was none. */
  revoke(flow: string): boolean {
    const file = join(this.folder, grantFile(flow));
    if (!existsSync(file)) return false;
    rmSync(file);
    return true;
  }

  rowsLeft({ id, rows }: Grant): number {
    return this.all('orders', receipt).reduce((left, { used }) => left - (used[id] ?? 0), rows);
  }

  receipt(order: string): Receipt | undefined {
    return this.read(receiptFile(order), receipt);
  }

  keep(order: string, kept: Receipt): void {
    this.write(receiptFile(order), kept);
  }

  private all<T>(kind: string, shape: z.ZodType<T>): T[] {
    const files = existsSync(join(this.folder, kind)) ? readdirSync(join(this.folder, kind)).sort() : [];
    return files.flatMap((file) => (file.endsWith('.json') && this.read(join(kind, file), shape)) || []);
  }

  private read<T>(name: string, shape: z.ZodType<T>): T | undefined {
    const file = join(this.folder, name);
    if (!existsSync(file)) return undefined;
    const text = readFileSync(file, 'utf8');
    try {
      const data = JSON.parse(text);
      z.literal(VERSION).parse(data.version);
      return shape.parse(data);
    } catch {
      throw new FlowError(`${file} is damaged, or from another version.`);
    }
  }

  private write(name: string, data: object): void {
    writeJson(join(this.folder, name), { version: VERSION, ...data });
  }
}

function grantFile(flow: string): string {
  return join('approvals', `${fileName(flow)}.json`);
}

function receiptFile(order: string): string {
  return join('orders', `${sha256(order).slice(0, 32)}.json`);
}
