import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import {
  CancellationTokenSource,
  createMessageConnection,
  type MessageConnection,
  ResponseError,
} from 'vscode-jsonrpc/node';
import { ComError, LinkError } from './errors.ts';
import type { Channel, Method, Params } from './protocol.ts';

const EXIT_GRACE_MS = 2000;
const STDERR_KEPT = 400;
/** An exception in the sidecar, or a cancellation. Unlike a `ComError`, part of the batch may have run. */
const CUT_SHORT = [-32000, -32603, -32800];

interface Running {
  child: ChildProcessWithoutNullStreams;
  connection: MessageConnection;
  /** Settles when the process is gone, with the error for whatever was in flight. */
  ended: Promise<LinkError>;
}

/** The sidecar as a child process, started on first use and again after it ends. */
export class SidecarChannel implements Channel {
  private running?: Running;

  constructor(
    private readonly argv: string[],
    private readonly env: NodeJS.ProcessEnv = {},
  ) {}

  get pid(): number | undefined {
    return this.running?.child.pid;
  }

  async request<M extends Method>(method: M, params: Params[M], signal?: AbortSignal): Promise<unknown> {
    const { connection, ended } = (this.running ??= this.start());
    const cancellation = new CancellationTokenSource();
    signal?.addEventListener('abort', () => cancellation.cancel(), { once: true });
    try {
      return await connection.sendRequest(method, params, cancellation.token);
    } catch (error) {
      if (!(error instanceof ResponseError) || isTransportCode(error.code)) throw await ended;
      throw CUT_SHORT.includes(error.code) ? new Error(error.message) : new ComError(error.code, error.message);
    }
  }

  async close(): Promise<void> {
    const { running } = this;
    if (!running) return;
    this.running = undefined;
    // Closing stdin is the sidecar's signal to exit, and reaches it through a launcher too.
    running.child.stdin.end();
    await Promise.race([running.ended, delay(EXIT_GRACE_MS, undefined, { ref: false })]);
    running.child.kill('SIGKILL');
    await running.ended;
  }

  private start(): Running {
    const child = this.spawn();
    const connection = createMessageConnection(child.stdout, child.stdin);
    let stderr = '';
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      stderr = (stderr + text).slice(-STDERR_KEPT);
    });
    // A broken stream cannot be resynchronised.
    connection.onError(() => child.kill('SIGKILL'));
    connection.onClose(() => setTimeout(() => child.kill('SIGKILL'), EXIT_GRACE_MS).unref());
    connection.listen();

    const ended = new Promise<LinkError>((resolve) => {
      child.once('error', (error) => resolve(notStarted(error)));
      child.once('exit', (code, signal) => {
        const cause = [signal ?? `exit code ${code}`, stderr.trim()].filter(Boolean).join(': ');
        resolve(new LinkError('crashed', `The SAP GUI sidecar ended (${cause}).`));
      });
    }).finally(() => {
      if (this.running?.child === child) this.running = undefined;
      // Pending requests outlive a closed stream; only this rejects them.
      connection.dispose();
    });
    return { child, connection, ended };
  }

  /** Node throws some failures to start and emits others. */
  private spawn(): ChildProcessWithoutNullStreams {
    const [command = '', ...args] = this.argv;
    try {
      return spawn(command, args, { env: { ...process.env, ...this.env }, windowsHide: true });
    } catch (error) {
      throw notStarted(error as Error);
    }
  }
}

function notStarted({ message }: Error): LinkError {
  const advice = 'Check --bridge-command, and that this computer allows the program to start.';
  return new LinkError('unavailable', `The SAP GUI sidecar could not be started (${message}). ${advice}`);
}

/** The range in which vscode-jsonrpc reports its own failures to write, read or stay connected. */
function isTransportCode(code: number): boolean {
  return code >= -32099 && code <= -32096;
}
