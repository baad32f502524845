// Answers the COM calls that bridge-dotnet/StandIn forwards.
import type { MessageConnection } from 'vscode-jsonrpc/node';
import { Code, ComError, LinkError } from '../../bridge/errors.ts';
import type { Failure, Scalar } from '../../bridge/protocol.ts';
import type { ComDesktop, ComObject, ComValue } from '../../src/simulator/com.ts';
import { DispIds } from './dispids.ts';

export const WINDOW_SIZE = { width: 640, height: 400 };
const WINDOW_TYPES = ['GuiMainWindow', 'GuiModalWindow'];

export interface HostOptions {
  /** The real window that stands behind every window's `Handle`. */
  window?: { className?: string; minimised?: boolean };
  /** Ends the caller for the simulator's `crash` fault. Without it, the call only fails with RPC_S_CALL_FAILED. */
  crash?: () => void | Promise<void>;
}

type Argument = Scalar | null | string[] | { object: number };
type Wire = Scalar | null | string[] | { bytes: string } | { object: number; className: string };
type Answer = { value?: Wire; error?: Failure };

export class Host {
  /** Each use of a DISPID on an object that it does not belong to. */
  readonly misuses: string[] = [];
  /** The last object from before the latest client attached. */
  beforeLatest = 0;
  private readonly objects = new Map<number, ComObject>();
  private readonly dispIds = new DispIds();
  private readonly registered = new Map<string, number>();
  private lastId = 0;
  private window?: Promise<number>;

  constructor(
    private readonly connection: MessageConnection,
    private readonly desktop: ComDesktop,
    private readonly options: HostOptions,
  ) {
    connection.onRequest('resolve', (id: number, member: string) => this.dispIds.resolve(this.object(id), member));
    connection.onRequest('invoke', async (id: number, dispId: number, kind: 'get' | 'put', args: Argument[]) => {
      const answer: Answer = await this.invoke(this.object(id), dispId, kind, args).then(
        (value) => ({ value: this.toWire(value) }),
        async (error: unknown) => ({ error: await this.failure(error) }),
      );
      // The call may have ended or started an engine.
      await this.publish();
      return answer;
    });
    connection.onNotification('release', (id: number) => void this.objects.delete(id));
  }

  /** Brings the Running Object Table into line with the desktop. */
  async publish(): Promise<void> {
    const running = this.desktop.runningObjects();
    const changes: Promise<unknown>[] = [];
    for (const name of this.registered.keys()) {
      if (running.has(name)) continue;
      this.registered.delete(name);
      changes.push(this.connection.sendRequest('revoke', name));
    }
    for (const [name, object] of running) {
      if (this.registered.has(name)) continue;
      changes.push(this.connection.sendRequest('register', name, this.toWire(object)));
      this.registered.set(name, this.lastId);
    }
    await Promise.all(changes);
  }

  /** The classes of the objects that clients hold, sorted. The table's own entries are left out. */
  async references(after = 0): Promise<string[]> {
    await this.connection.sendRequest('flush');
    const entries = new Set(this.registered.values());
    return [...this.objects]
      .flatMap(([id, { className }]) => (id <= after || entries.has(id) ? [] : [className]))
      .sort();
  }

  private async invoke(object: ComObject, dispId: number, kind: 'get' | 'put', args: Argument[]): Promise<ComValue> {
    const member = this.dispIds.member(object, dispId);
    if (member === undefined) {
      this.misuses.push(`${dispId} on ${object.className}`);
      throw new ComError(Code.memberNotFound, 'Member not found.');
    }
    const values = args.map((arg) =>
      typeof arg === 'object' && arg && 'object' in arg ? this.object(arg.object) : arg,
    );
    if (member === 'getscriptingengine') this.beforeLatest = this.lastId;
    const value = await object.invoke(member, kind, values);
    return member === 'handle' && WINDOW_TYPES.includes(object.className) ? this.realWindow() : value;
  }

  private realWindow(): Promise<number> {
    const { className = 'SAP_FRONTEND_SESSION', minimised = false } = this.options.window ?? {};
    const { width, height } = WINDOW_SIZE;
    return (this.window ??= this.connection.sendRequest<number>('openWindow', className, width, height, minimised));
  }

  private async failure(error: unknown): Promise<Failure> {
    if (error instanceof ComError) return { code: error.code, message: error.message };
    if (!(error instanceof LinkError)) throw error;
    await this.options.crash?.();
    return { code: Code.callFailed, message: error.message };
  }

  private toWire(value: ComValue): Wire {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
    if (value instanceof Uint8Array) return { bytes: Buffer.from(value).toString('base64') };
    this.objects.set(++this.lastId, value);
    return { object: this.lastId, className: value.className };
  }

  private object(id: number): ComObject {
    const object = this.objects.get(id);
    if (!object) throw new Error(`Object ${id} has been released.`);
    return object;
  }
}
