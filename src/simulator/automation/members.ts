// How the members of a COM class are declared.
import { Code } from '../../../bridge/errors.ts';
import type { Scalar } from '../../../bridge/protocol.ts';
import { raise } from './errors.ts';
import type { Fault } from './faults.ts';

/** What a session adds to the calls into it. */
export interface Line {
  /** Set while the session waits for the server. */
  readonly busy: Promise<void> | undefined;
  /** The number of requests sent to the server so far. */
  readonly requests: number;
  stayBusy(ms: number): Promise<void>;
  suffer(fault: Fault): void;
}

/** Where an object lives. */
export interface Place {
  /** Its name in the log and for faults. */
  readonly path: string;
  readonly line?: Line;
  readonly secret?: boolean;
  /** Raises if the object no longer answers this member. */
  assertAlive(member: string): void;
}

/** Anything that COM can see. Without a place of its own, it lives and dies with the object that returned it. */
export interface Subject {
  readonly comClass: ComClass;
  readonly place?: Place;
  readonly pathSuffix?: string;
}

export type Variant = Scalar | null | string[] | Uint8Array | Subject;
/** An array is handed out as a collection. */
export type Answer = Scalar | null | undefined | Uint8Array | Subject | (Scalar | Subject)[];

interface Kinds {
  s: string;
  i: number;
  b: boolean;
  v: Variant;
}

/** A signature is one letter of `Kinds` a parameter; those after `?` are optional. */
type Args<S extends string> = S extends `${infer K extends keyof Kinds}${infer Rest}`
  ? [Kinds[K], ...Args<Rest>]
  : S extends `?${infer Rest}`
    ? Partial<Args<Rest>>
    : [];

export interface Member<T> {
  signature: string;
  get: (self: T, ...args: never[]) => Answer | Promise<Answer> | void;
  put?: { kind: string; write: (self: T, value: never) => void };
  changes?: boolean;
}
export type Members<T> = Record<string, Member<T>>;

export function property<T>(get: (self: T) => Answer): Member<T> {
  return { signature: '', get };
}

export function writable<T, K extends keyof Kinds>(
  kind: K,
  get: (self: T) => Answer,
  write: (self: T, value: Kinds[K]) => void,
): Member<T> {
  return { signature: '', get, put: { kind, write } };
}

export function query<T, S extends string>(
  signature: S,
  get: (self: T, ...args: Args<S>) => Answer | Promise<Answer>,
): Member<T> {
  return { signature, get: get as Member<T>['get'] };
}

/** A method that changes state: it is logged, and refused under read-only scripting. */
export function action<T, S extends string>(
  signature: S,
  run: (self: T, ...args: Args<S>) => Answer | void,
): Member<T> {
  return { signature, get: run as Member<T>['get'], changes: true };
}

export function constants(values: Record<string, Answer>): Members<unknown> {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, property(() => value)]));
}

/** Offers the members of a part as members of its owner. */
export function delegate<Owner, Part>(members: Members<Part>, partOf: (owner: Owner) => Part): Members<Owner> {
  const lift = ({ get, put, ...rest }: Member<Part>): Member<Owner> => ({
    ...rest,
    get: (owner, ...args) => get(partOf(owner), ...args),
    put: put && { kind: put.kind, write: (owner, value) => put.write(partOf(owner), value) },
  });
  return Object.fromEntries(Object.entries(members).map(([name, member]) => [name, lift(member)]));
}

export interface NamedMember extends Member<unknown> {
  name: string;
}

export class ComClass {
  private readonly members = new Map<string, NamedMember>();

  constructor(
    readonly name: string,
    members: Members<never>,
  ) {
    for (const [name, member] of Object.entries(members)) {
      const named = { ...member, name } as NamedMember;
      this.members.set(name, named).set(name.toLowerCase(), named);
    }
  }

  find(name: string): NamedMember | undefined {
    return this.members.get(name) ?? this.members.get(name.toLowerCase());
  }
}

/** A small object, such as a scrollbar, whose members close over their state. */
export function part(className: string, members: Members<unknown>, pathSuffix?: string): Subject {
  return { comClass: new ComClass(className, members), pathSuffix };
}

/** Converts as OLE Automation does: `"5"` is a number, `"five"` is not. */
function coerce(kind: string | undefined, value: Variant): Variant {
  if (kind === 'v') return value;
  if (typeof value === 'object') return raise(Code.typeMismatch);
  if (kind === 's') return typeof value === 'boolean' ? String(-Number(value)) : String(value);
  if (kind === 'b' && /^(true|false)$/i.test(String(value))) return String(value).toLowerCase() === 'true';
  const number = value === '' ? Number.NaN : Number(value);
  if (Number.isNaN(number)) return raise(Code.typeMismatch);
  return kind === 'b' ? number !== 0 : Math.round(number);
}

export function coerceAll(signature: string, args: Variant[]): never[] {
  const optionalFrom = signature.indexOf('?');
  const kinds = optionalFrom < 0 ? signature : signature.replace('?', '');
  const required = optionalFrom < 0 ? kinds.length : optionalFrom;
  if (args.length < required || args.length > kinds.length) raise(Code.badParameterCount);
  return args.map((value, index) => coerce(kinds[index], value)) as never[];
}
