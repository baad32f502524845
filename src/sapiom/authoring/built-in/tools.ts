// Stands in for @sapiom/tools: its names, and none of its calls to the cloud.
export type { DispatchHandle } from './directives.ts';

/** Only Sapiom's own package knows the types of its capabilities. */
// oxlint-disable-next-line typescript/no-explicit-any
export type Untyped = any;
export type Sapiom = Untyped;

export const CODING_RESULT_SIGNAL = 'models.coding.result';
export const MODEL_RUN_RESULT_SIGNAL = 'models.run.result';
export const AGENTS_RESULT_SIGNAL = 'agents.result';
export const LLM_ROUTE_RESULT_SIGNAL = 'llm.route.result';
export const LLM_SESSION_READY_SIGNAL = 'llm.session.ready';
export const IMAGE_RESULT_SIGNAL = 'contentGeneration.images.result';
export const VIDEO_RESULT_SIGNAL = 'contentGeneration.video.result';
export const EXECUTION_ENVIRONMENT_BLAXEL_SANDBOX = 'blaxel_sandbox';

/** No stub throws one, so all that steps test for can be the same class. */
class HttpError extends Error {
  constructor(
    message: string,
    readonly status: number,
    readonly body?: unknown,
  ) {
    super(message);
  }
}

export {
  HttpError as BrowserAutomationHttpError,
  HttpError as CodingRunHttpError,
  HttpError as ContentGenerationHttpError,
  HttpError as DatabaseHttpError,
  HttpError as DomainsHttpError,
  HttpError as EmailHttpError,
  HttpError as FileStorageHttpError,
  HttpError as KeysHttpError,
  HttpError as MemoryHttpError,
  HttpError as SearchHttpError,
  HttpError as SpeechHttpError,
  HttpError as VaultHttpError,
};

/** A function at `path`, and at every dotted path below it. */
export function callableTree(path: string, call: (path: string, args: Untyped[]) => unknown): Untyped {
  return new Proxy(() => {}, {
    apply: (_target, _self, args) => call(path, args),
    get: (target, key) =>
      typeof key === 'symbol' || key === 'then' || key === 'toJSON' || (key in target && key !== 'name')
        ? Reflect.get(target, key)
        : callableTree(`${path}.${key}`, call),
  });
}

export function publicUrlOf(fileId: string): string {
  return `https://files.invalid/public/${encodeURIComponent(fileId)}`;
}

function direct(name: string): Untyped {
  return callableTree(name, (path, [first]) => {
    if (path === 'fileStorage.getPublicUrl') return publicUrlOf(first);
    throw new Error(`${path} is imported from @sapiom/tools, which is not installed. Only ctx.sapiom is stubbed.`);
  });
}

export const agents = direct('agents');
export const browserAutomation = direct('browserAutomation');
export const connectors = direct('connectors');
export const contentGeneration = direct('contentGeneration');
export const createClient = direct('createClient');
export const createClientFromEnv = direct('createClientFromEnv');
export const database = direct('database');
export const domains = direct('domains');
export const email = direct('email');
export const events = direct('events');
export const fileStorage = direct('fileStorage');
export const keys = direct('keys');
export const llm = direct('llm');
export const memory = direct('memory');
export const models = direct('models');
export const repositories = direct('repositories');
export const sandboxes = direct('sandboxes');
export const schedules = direct('schedules');
export const search = direct('search');
export const speech = direct('speech');
export const vault = direct('vault');
