import { setTimeout as sleep } from 'node:timers/promises';
import { Code, ComError } from '../../../bridge/errors.ts';
import type { Failure } from '../../../bridge/protocol.ts';
import { raise } from '../automation/errors.ts';
import type { ComObject, ComValue } from '../com.ts';

const RETRY_MS = 10;

export function isObject(value: ComValue | undefined): value is ComObject {
  return typeof value === 'object' && value !== null && 'invoke' in value;
}

export function asObject(value: ComValue | undefined): ComObject {
  return isObject(value) ? value : raise(Code.typeMismatch);
}

/** Only COM's errors become answers. Anything else, such as a crash, fails the whole request. */
export function failureOf(error: unknown): Failure {
  if (error instanceof ComError) return { code: error.code, message: error.message };
  throw error;
}

/** Makes and counts the COM calls of one request. */
export class Caller {
  count = 0;

  /** `life` ends with the sidecar that this stands for, and a dead sidecar makes no more calls. */
  constructor(private readonly life: AbortSignal) {}

  invoke(object: ComObject, member: string, kind: 'get' | 'put', args: ComValue[]): ComValue | Promise<ComValue> {
    this.life.throwIfAborted();
    if (!object.has(member)) raise(Code.unknownName);
    this.count++;
    try {
      const reply = object.invoke(member, kind, args);
      return reply instanceof Promise ? reply.catch((error) => this.repeat(error, object, member, kind, args)) : reply;
    } catch (error) {
      return this.repeat(error, object, member, kind, args);
    }
  }

  /** A rejected call never ran, so it alone is safe to make again. */
  private repeat(error: unknown, ...call: Parameters<Caller['invoke']>): Promise<ComValue> {
    const { code } = failureOf(error);
    if (code !== Code.callRejected && code !== Code.retryLater) throw error;
    return sleep(RETRY_MS).then(() => this.invoke(...call));
  }

  async get(object: ComObject, member: string, ...args: ComValue[]): Promise<ComValue> {
    return this.invoke(object, member, 'get', args);
  }

  async object(object: ComObject, member: string, ...args: ComValue[]): Promise<ComObject> {
    return asObject(await this.get(object, member, ...args));
  }

  async text(object: ComObject, member: string): Promise<string> {
    const value = await this.get(object, member);
    return typeof value === 'object' ? '' : String(value);
  }

  async number(object: ComObject, member: string): Promise<number> {
    return Number(await this.get(object, member));
  }

  async elements(collection: ComValue): Promise<ComValue[]> {
    if (collection === null) return [];
    const object = asObject(collection);
    const count = await this.number(object, 'Count');
    const elements: ComValue[] = [];
    for (let index = 0; index < count; index++) {
      const reply = this.invoke(object, 'ElementAt', 'get', [index]);
      elements.push(reply instanceof Promise ? await reply : reply);
    }
    return elements;
  }

  async children(object: ComObject): Promise<ComObject[]> {
    return (await this.elements(await this.get(object, 'Children'))).map(asObject);
  }
}
