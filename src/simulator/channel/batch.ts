import { Code, ComError } from '../../../bridge/errors.ts';
import {
  type Argument,
  type Get,
  isError,
  type Operation,
  type Result,
  type Scalar,
  type Value,
} from '../../../bridge/protocol.ts';
import { raise } from '../automation/errors.ts';
import type { ComObject, ComValue } from '../com.ts';
import { asObject, type Caller, failureOf, isObject } from './caller.ts';

function toValue(value: ComValue): Value {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return value instanceof Uint8Array ? Buffer.from(value).toString('base64') : { object: true };
}

const failed = (error: unknown): Value => ({ error: failureOf(error) });

function combinations(lists: Scalar[][]): Scalar[][] {
  return lists.reduce<Scalar[][]>((heads, list) => heads.flatMap((head) => list.map((last) => [...head, last])), [[]]);
}

/** One `run` request. */
export class Batch {
  private readonly values: Value[] = [];
  private readonly objects = new Map<number, ComObject>();

  constructor(
    private readonly caller: Caller,
    private readonly target: ComObject,
    private readonly signal?: AbortSignal,
  ) {}

  async run(operations: Operation[]): Promise<Result<'run'>> {
    const { values } = this;
    for (const operation of operations) {
      this.signal?.throwIfAborted();
      const value = await this.perform(operation).catch(failed);
      values.push(value);
      const stopped = operation.op === 'assert' ? value !== operation.equals : operation.op !== 'get' && isError(value);
      if (stopped) return { values, stopped };
    }
    return { values, stopped: false };
  }

  private async perform(operation: Operation): Promise<Value> {
    const object = await this.receiver(operation);
    // Finding the element can block for long, and the caller may have given up meanwhile.
    this.signal?.throwIfAborted();
    if (operation.op === 'set') {
      await this.caller.invoke(object, operation.member, 'put', [this.argument(operation.value)]);
      return null;
    }
    if (operation.op === 'get' && operation.each) return this.each(object, operation, operation.each);
    const args = (operation.args ?? []).map((argument) => this.argument(argument));
    const answer = await this.caller.get(object, operation.member, ...args);
    if (operation.op === 'get' && operation.items) return this.items(answer, operation.items);
    if (isObject(answer)) this.objects.set(this.values.length, answer);
    return toValue(answer);
  }

  private async receiver({ on, via = [] }: Operation): Promise<ComObject> {
    let object = this.target;
    if (typeof on === 'string') object = await this.caller.object(object, 'FindById', on);
    if (typeof on === 'number') object = this.earlier(on);
    for (const link of via) {
      const [member, ...args] = typeof link === 'string' ? [link] : link;
      object = await this.caller.object(object, member, ...args);
    }
    return object;
  }

  private earlier(index: number): ComObject {
    const value = this.values[index];
    if (isError(value)) throw new ComError(value.error.code, value.error.message);
    return this.objects.get(index) ?? raise(value === undefined ? Code.invalidArgument : Code.typeMismatch);
  }

  private argument(argument: Argument): ComValue {
    return typeof argument === 'object' && 'result' in argument ? this.earlier(argument.result) : argument;
  }

  /** Whole grids pass through this loop, so it awaits only the calls that take time. */
  private async each(object: ComObject, { member, items }: Get, lists: Scalar[][]): Promise<Value[]> {
    const answers: Value[] = [];
    for (const args of combinations(lists)) {
      this.signal?.throwIfAborted();
      try {
        const reply = this.caller.invoke(object, member, 'get', args);
        const answer = reply instanceof Promise ? await reply : reply;
        answers.push(items ? await this.items(answer, items) : toValue(answer));
      } catch (error) {
        answers.push(failed(error));
      }
    }
    return answers;
  }

  private async items(collection: ComValue, names: string[]): Promise<Value[]> {
    const elements = await this.caller.elements(collection);
    if (names.length === 0) return elements.map(toValue);
    const rows: Value[] = [];
    for (const element of elements) {
      const row: Value[] = [];
      for (const name of names) row.push(await this.caller.get(asObject(element), name).then(toValue, failed));
      rows.push(row);
    }
    return rows;
  }
}
