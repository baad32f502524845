import variant from '@jitl/quickjs-singlefile-mjs-release-sync';
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSDeferredPromise,
  type QuickJSHandle,
  type QuickJSSyncVariant,
} from 'quickjs-emscripten-core';
import { type Call, type CallOutcome, type Ending, LIMITS } from './protocol.ts';

// Node's types leave it out.
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => never };

const PAGES_A_MEGABYTE = 16;
const STACK_BYTES = 256 * 1024;
const OUT_OF_MEMORY = `The script ran out of its ${LIMITS.megabytes} MB of memory.`;

/**
 * Runs inside the sandbox. JSON would drop an undefined value and turn NaN into null, so that a slip in a script
 * would leave a field as SAP prefilled it. Only a tool's own parameters may be undefined.
 */
const PRELUDE = `(send, main) => {
  const { parse, stringify } = JSON;
  const plain = (_, value) =>
    value instanceof Map ? Object.fromEntries(value)
    : value instanceof Set ? [...value]
    : typeof value === 'bigint' || value instanceof Error ? String(value)
    : value;
  const checked = (args) => function (key, value) {
    if (value === undefined ? this !== args : typeof value === 'number' && !Number.isFinite(value))
      throw new TypeError('Nothing was called: "' + key + '" is ' + value + ' in the arguments.');
    if (value instanceof Promise) throw new TypeError('Nothing was called: "' + key + '" needs an await.');
    return plain(key, value);
  };
  globalThis.call_tool = async (name, args = {}) => {
    const text = stringify(args, checked(args));
    if (text.length > ${LIMITS.argumentCharacters})
      throw new RangeError('Nothing was called: arguments are limited to ${LIMITS.argumentCharacters} characters.');
    const outcome = parse(await send(String(name).slice(0, 200), text));
    if (!('value' in outcome)) throw new Error(outcome.error);
    return parse(outcome.value);
  };
  globalThis.console = new Proxy({}, { get: () => () => {} });
  return main().then((result) => stringify(result, plain));
}`;

/** QuickJS in WebAssembly, whose only way out is call_tool. It serves one script, and is freed with its thread. */
export class Sandbox {
  private readonly waiting: (Call & { promise: QuickJSDeferredPromise })[] = [];

  private constructor(private readonly guest: QuickJSContext) {}

  static async create(): Promise<Sandbox> {
    // QuickJS's own memory limit misses typed arrays.
    const wasmMemory = new WebAssembly.Memory({
      initial: 16 * PAGES_A_MEGABYTE,
      maximum: LIMITS.megabytes * PAGES_A_MEGABYTE,
    });
    const engine = await newQuickJSWASMModuleFromVariant(
      newVariant(variant as unknown as QuickJSSyncVariant, { wasmMemory }),
    );
    return new Sandbox(engine.newRuntime({ maxStackSizeBytes: STACK_BYTES }).newContext());
  }

  /** Calls run one at a time, in order, and only while the script waits. */
  async run(code: string, callTool: (call: Call) => Promise<CallOutcome>): Promise<Ending> {
    const { guest, waiting } = this;
    const main = guest.evalCode(`(async () => {${code}\n})`, 'script', { type: 'global', strict: true });
    if (main.error) return this.failure(main.error);
    const prelude = guest.unwrapResult(guest.evalCode(PRELUDE, 'prelude'));
    const send = guest.newFunction('send', (name, args) => this.enqueue(name, args));
    const script = guest.callFunction(prelude, guest.undefined, send, main.value);
    if (script.error) return this.failure(script.error);

    for (;;) {
      const jobs = guest.runtime.executePendingJobs();
      if (jobs.error) return this.failure(jobs.error);
      const state = guest.getPromiseState(script.value);
      if (state.type === 'rejected') return this.failure(state.error);
      if (state.type === 'fulfilled') return this.result(state.value);
      const next = waiting.shift();
      if (!next) return { failure: 'The script waits for a promise that nothing will settle.' };
      const outcome = await callTool({ name: next.name, args: next.args });
      if (!this.settle(next.promise, outcome)) return { failure: OUT_OF_MEMORY };
      if (outcome.error === undefined) continue;
      // They were made in the belief that this one would succeed, and one of them may be a save.
      for (const { name, promise } of waiting.splice(0)) {
        const error = `${name} was not run, because the call before it failed. ${outcome.error}`;
        if (!this.settle(promise, { error })) return { failure: OUT_OF_MEMORY };
      }
    }
  }

  private enqueue(name: QuickJSHandle, args: QuickJSHandle): QuickJSHandle {
    if (this.waiting.length > LIMITS.calls) throw new RangeError(`A script is limited to ${LIMITS.calls} calls.`);
    const promise = this.guest.newPromise();
    this.waiting.push({ name: this.guest.getString(name), args: this.guest.getString(args), promise });
    return promise.handle;
  }

  private settle(promise: QuickJSDeferredPromise, outcome: CallOutcome): boolean {
    const text = JSON.stringify(outcome);
    // The library copies a string in without checking that there is room for it.
    if (this.guest.evalCode(`void new ArrayBuffer(${Buffer.byteLength(text) * 4})`).error) return false;
    this.guest.newString(text).consume(promise.resolve);
    return true;
  }

  private result(value: QuickJSHandle): Ending {
    const [unawaited] = this.waiting;
    if (unawaited) {
      return {
        failure: `The script ended without awaiting ${unawaited.name}, so that call was not run. Await each call, and loop with for…of, not forEach.`,
      };
    }
    if (this.guest.typeof(value) !== 'string') return { result: undefined };
    const result = this.guest.getString(value);
    return result ? { result } : { failure: OUT_OF_MEMORY };
  }

  private failure(handle: QuickJSHandle): Ending {
    const thrown = this.guest.dump(handle);
    // With no memory left for an error, QuickJS throws null.
    if (thrown === null || thrown === '' || thrown?.message === 'out of memory') return { failure: OUT_OF_MEMORY };
    if (typeof thrown?.message !== 'string') return { failure: `The script threw ${JSON.stringify(thrown)}.` };
    const [, line] = /\bscript:(\d+)/.exec(thrown.stack) ?? [];
    const kind = thrown.name && thrown.name !== 'Error' ? `${thrown.name}: ` : '';
    const hint = thrown.name === 'SyntaxError' ? '\nScripts are JavaScript, without imports.' : '';
    return { failure: `${line ? `Line ${line}: ` : ''}${kind}${thrown.message}${hint}` };
  }
}
