import { createRequire } from 'node:module';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ComError, LinkError } from './errors.ts';
import type { Channel, Failure, Method, Params } from './protocol.ts';

const NEEDS = '--bridge in-process needs the 64-bit .NET 10 runtime, installed or on the PATH.';
const load = createRequire(import.meta.url);

type EdgeFunction = (input: unknown, done: (error: Error | null, answer: unknown) => void) => void;

interface Edge {
  func(method: { assemblyFile: string; typeName: string; methodName: string }): EdgeFunction;
}

/** The methods of bridge-dotnet/InProcess/Entry.cs. */
type Entry = Record<'request' | 'cancel', (input: unknown) => Promise<unknown>>;

/**
 * The sidecar's dispatcher inside this process, loaded on first use. It cannot be ended: a call that hangs holds its
 * session's thread until SAP GUI answers, and a crash in it ends the server.
 */
export class InProcessChannel implements Channel {
  private entry?: Entry;
  private lastId = 0;
  private readonly running = new Set<number>();

  constructor(
    /** Holds the published library. */
    private readonly folder: string,
    /** The version of edge-js that it was built from. */
    private readonly edgeVersion: string,
  ) {}

  async request<M extends Method>(method: M, params: Params[M], signal?: AbortSignal): Promise<unknown> {
    const entry = (this.entry ??= this.load());
    const id = ++this.lastId;
    this.running.add(id);
    signal?.addEventListener('abort', () => void entry.cancel(id), { once: true });
    const answer = await entry.request(JSON.stringify({ id, method, params })).finally(() => this.running.delete(id));
    const { result, error, cancelled }: { result?: unknown; error?: Failure; cancelled?: true } = JSON.parse(
      String(answer),
    );
    if (cancelled) throw new LinkError('hung', 'The request was stopped before it had finished.');
    if (error) throw new ComError(error.code, error.message);
    return result;
  }

  /** Stops each batch before its next operation. */
  async close(): Promise<void> {
    for (const id of this.running) await this.entry?.cancel(id);
  }

  private load(): Entry {
    attempt(
      () => load.resolve('edge-js'),
      `--bridge in-process needs the package edge-js. Install it beside Sapwright, for example with "npm install --global edge-js@${this.edgeVersion}".`,
    );
    const edge = attempt(() => startEdge(this.folder), `edge-js could not be started. ${NEEDS}`);
    const assemblyFile = join(this.folder, 'sapwright-in-process.dll');
    const method = (methodName: string): Entry['request'] =>
      attempt(
        () => promisify(edge.func({ assemblyFile, typeName: 'Sapwright.InProcess.Entry', methodName })),
        `${assemblyFile} could not be loaded. ${NEEDS}`,
      );
    return { request: method('Request'), cancel: method('Cancel') };
  }
}

function startEdge(folder: string): Edge {
  // The last makes it take the runtime that we name, not that of an SDK which happens to be installed.
  Object.assign(process.env, { EDGE_USE_CORECLR: '1', EDGE_APP_ROOT: folder, EDGE_USE_RUNTIME_CONFIG: '1' });
  // It looks for a runtime in the current folder first, and that is the assistant's workspace.
  const workspace = process.cwd();
  process.chdir(folder);
  try {
    return load('edge-js');
  } finally {
    process.chdir(workspace);
  }
}

function attempt<T>(step: () => T, advice: string): T {
  try {
    return step();
  } catch (error) {
    throw new LinkError('unavailable', `${advice} (${(error as Error).message.split('\n')[0]})`);
  }
}
