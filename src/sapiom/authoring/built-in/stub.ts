// Stands in for @sapiom/tools/stub.
import { ANSWERS } from './answers.ts';
import { LAUNCHES, type Launch } from './launches.ts';
import { callableTree, type Sapiom, type Untyped } from './tools.ts';

export interface StubCall {
  capability: string;
  stubUsed: true;
  args: unknown[];
  result: unknown;
}

/** The client fills all but `overrides`. */
export interface StubOptions {
  overrides?: Record<string, unknown>;
  signals?: Map<string, unknown>;
  usedKeys?: Set<string>;
  warnings?: Set<string>;
  calls?: StubCall[];
}

const PATHS = Object.keys(ANSWERS);
const HANDLES = ['sandbox', 'repository'];
const NAMESPACES = new Set([...PATHS.map((path) => path.replace(/\..*/, '')), 'connectors']);
const SYNCHRONOUS = ['sandboxes.attach', 'repositories.attach', 'fileStorage.getPublicUrl'];
let launches = 0;

export function createStubClient(options: StubOptions = {}): Sapiom {
  const stubs = new Stubs(options);
  const client: Sapiom = { withAttribution: () => client, shutdown: async () => {} };
  for (const name of NAMESPACES) {
    if (!HANDLES.includes(name)) client[name] = callableTree(name, (path, args) => stubs.call(path, args));
  }
  return client;
}

class Stubs {
  constructor(private readonly options: StubOptions) {}

  call(path: string, args: Untyped[]): unknown {
    const result = this.resultOf(path, args);
    return SYNCHRONOUS.includes(path) ? result : Promise.resolve(result);
  }

  private resultOf(path: string, args: Untyped[]): unknown {
    const launch = LAUNCHES[path];
    if (launch) return this.launch(path, args, launch);
    if (path !== 'browserAutomation.withSession') return this.withHandles(path, this.answer(path, args));
    const screenshot = (request: unknown): unknown => this.call('browserAutomation.screenshot', [request]);
    return args[0]({ ...this.answer(path, args.slice(1)), screenshot });
  }

  private answer(capability: string, args: unknown[], like: string[] = []): Untyped {
    const { overrides = {}, usedKeys, warnings, calls } = this.options;
    const paths = [capability, ...like];
    const key = paths.find((path) => Object.hasOwn(overrides, path));
    const builtIn = paths.map((path) => ANSWERS[path]).find(Boolean);
    if (key) usedKeys?.add(key);
    else if (!builtIn)
      warnings?.add(`${capability} has no built-in answer and returned {}. Check its name, or stub it.`);
    const result = key ? overrides[key] : builtIn ? builtIn(...args) : {};
    calls?.push({ capability, stubUsed: true, args, result });
    // A copy, so that a step that changes the value changes neither the trace nor the next call's answer.
    return key ? structuredClone(result) : result;
  }

  private launch(path: string, args: unknown[], { signal, id, like, payload }: Launch): object {
    const correlationId = `stub-launch-${++launches}`;
    const result = { ...this.withHandles(path, this.answer(path, args, like)), [id]: correlationId };
    this.options.signals?.set(correlationId, payload?.(result) ?? result);
    return {
      [id]: correlationId,
      sandbox: result.sandbox,
      dispatch: { correlationId, resultSignal: signal },
      status: async () => result.status,
      get: async () => result,
      wait: async () => result,
    };
  }

  private withHandles(path: string, value: Untyped): Untyped {
    if (/^sandboxes\.(create|attach)$/.test(path)) return this.sandbox(value);
    if (/^repositories\.(create|get|attach)$/.test(path)) return this.handle('repository', value);
    if (/^models\.coding\.(run|launch)$/.test(path)) return { ...value, sandbox: this.sandbox(value?.sandbox) };
    if (path !== 'repositories.list') return value;
    if (Array.isArray(value) && value.every((item) => item?.slug)) {
      return value.map((item) => this.handle('repository', item));
    }
    this.options.warnings?.add('The stub for repositories.list is not an array of {slug, cloneUrl}, so [] was used.');
    return [];
  }

  private sandbox(fields: object | undefined): object {
    return this.handle('sandbox', { name: 'stub-sandbox', workspaceRoot: '/workspace', ...fields });
  }

  private handle(kind: string, fields: object): object {
    const methods = [...PATHS, ...Object.keys(this.options.overrides ?? {})]
      .filter((path) => path.startsWith(`${kind}.`))
      .map((path) => [path.slice(kind.length + 1), (...args: unknown[]) => this.call(path, args)]);
    return Object.assign(Object.create(Object.fromEntries(methods)), fields);
  }
}
