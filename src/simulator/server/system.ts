import type { Log } from '../log.ts';
import type { Options } from '../options.ts';
import type { Transaction, Values } from './screen.ts';
import type { Language } from './text.ts';

export const USER = 'DEMO';
export const CLIENT = '100';
export const START_MENU = 'SESSION_MANAGER';
export const LOGON_SCREEN = 'S000';

/** One SAP system, with a database of its own. */
export interface System {
  readonly name: string;
  readonly entry: string;
  readonly number: number;
  readonly options: Options;
  readonly log: Log;
  readonly transactions: ReadonlyMap<string, Transaction>;
  readonly logons: Set<Logon>;
}

/** What the sessions of one connection share. */
export interface Logon {
  readonly system: System;
  /** Empty until the logon screen has been passed. */
  user: string;
  language: Language;
  /** The user's SAP memory, from which fields are prefilled. */
  readonly memory: Values;
  openSession(okCode?: string): boolean;
  closeSession(number: number): void;
  sessionNumbers(): number[];
  end(): void;
}

/** Declares data that each owner, such as a system, gets a copy of on first use. */
export function stored<T, Owner extends object = System | Logon>(seed: (owner: Owner) => T): (owner: Owner) => T {
  const copies = new WeakMap<object, T>();
  return (owner) => {
    const copy = copies.get(owner) ?? seed(owner);
    copies.set(owner, copy);
    return copy;
  };
}
