import { ComError } from '../../bridge/errors.ts';
import { isError, type Operation, type Scalar, type Value } from '../../bridge/protocol.ts';

type Shape = { args?: Scalar[]; each?: Scalar[][]; items?: string[] };

/** One operation of a batch: first a place to hang further operations on, then its answer. */
export class Handle {
  value: Value | undefined;

  constructor(
    private readonly batch: Batch,
    /** Absent for the session itself. */
    readonly operation?: Operation,
    readonly parent?: Handle,
  ) {}

  get(member: string, ...args: Scalar[]): Handle {
    return this.read(member, args.length > 0 ? { args } : {});
  }

  /** A read with many arguments, or of a collection's items. */
  read(member: string, shape: Shape): Handle {
    return this.add({ op: 'get', member, ...shape });
  }

  set(member: string, value: Scalar): Handle {
    return this.add({ op: 'set', member, value });
  }

  call(member: string, ...args: Scalar[]): Handle {
    return this.add({ op: 'call', member, args });
  }

  assert(member: string, equals: Scalar, ...args: Scalar[]): Handle {
    return this.add({ op: 'assert', member, args, equals });
  }

  get failed(): boolean {
    return this.value === undefined || isError(this.value);
  }

  get text(): string {
    return textOf(this.answer());
  }

  get number(): number {
    return Number(this.answer());
  }

  get flag(): boolean {
    return this.answer() === true;
  }

  get list(): Value[] {
    const answer = this.answer();
    return Array.isArray(answer) ? answer : [];
  }

  /** Throws what the operation failed with. */
  check(): void {
    this.answer();
  }

  /** For what SAP GUI does not have on every release or element. */
  get optional(): Handle | undefined {
    return this.failed ? undefined : this;
  }

  private answer(): Value {
    if (this.value === undefined) throw new Error(`${this.operation?.member} has not been read.`);
    if (isError(this.value)) throw new ComError(this.value.error.code, this.value.error.message);
    return this.value;
  }

  private add(operation: Operation): Handle {
    const handle = new Handle(this.batch, operation, this.operation && this);
    this.batch.handles.push(handle);
    return handle;
  }
}

/** Operations that travel to SAP GUI in one request. */
export class Batch {
  readonly handles: Handle[] = [];
  /** The session, or the application for a batch that is sent to an engine. */
  readonly root = new Handle(this);

  find(id: string): Handle {
    return this.root.get('FindById', id);
  }
}

export function operationsOf(handles: Handle[]): Operation[] {
  const positions = new Map(handles.map((handle, index) => [handle, index]));
  return handles.flatMap(({ operation, parent }) => {
    if (!operation) return [];
    return parent ? { ...operation, on: positions.get(parent) } : operation;
  });
}

/** Anything but a plain value reads as empty. */
export function textOf(value: Value | undefined): string {
  return value === undefined || typeof value === 'object' ? '' : String(value);
}
