import { setTimeout as delay } from 'node:timers/promises';
import type { WebSocket } from 'ws';
import { z } from 'zod';
import { Admission } from './admission.ts';
import { type Listener, listen } from './http.ts';
import { type Command, NOT_ADMITTED, type PageMessage, type State, type Update } from './messages.ts';

const TICK_MS = 200;
/** How long a browser may take to show the page. */
const ARRIVAL_MS = 15_000;
/** How long a page may be gone, as in a reload. */
const ABSENCE_MS = 3000;
const HELLO_MS = 5000;

const pageMessage: z.ZodType<PageMessage> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('hello'), ticket: z.string(), key: z.string() }),
  z.object({ type: z.literal('visibility'), isVisible: z.boolean() }),
  z.object({ type: z.enum(['stop', 'resume']) }),
  z.object({
    type: z.literal('answer'),
    id: z.string(),
    approved: z.boolean(),
    choice: z.string().optional(),
    remember: z.boolean().optional(),
  }),
]);

/** False as soon as it is known to have failed. */
export type OpenBrowser = (url: string) => Promise<boolean>;

export interface Content {
  state(isInView: boolean): State;
  obey(command: Command): void;
}

interface Page {
  key: string;
  isVisible: boolean;
  /** Each part of the state, as it was last sent. */
  sent: Map<string, string>;
}

/** The pages that are open: lets them in, keeps them up to date and passes their commands on. */
export class Site {
  private readonly admission = new Admission();
  private readonly pages = new Map<WebSocket, Page>();
  private arrivals = 0;
  private opening?: Promise<void>;

  static async listen(content: Content): Promise<Site> {
    return new Site(await listen(), content);
  }

  private constructor(
    private readonly listener: Listener,
    private readonly content: Content,
  ) {
    listener.sockets.on('connection', (socket) => this.serve(socket));
    setInterval(() => this.update(), TICK_MS).unref();
  }

  /** Brings a page into view, or throws the reason why there is none. */
  async show(openBrowser: OpenBrowser): Promise<void> {
    if (this.isInView) return;
    this.opening ??= this.launch(openBrowser).finally(() => (this.opening = undefined));
    await this.opening.catch((error) => {
      if (this.pages.size === 0) throw error;
    });
  }

  /** Ends at the signal, or when the last page has been closed. */
  async whileAttended(until: AbortSignal): Promise<void> {
    for (let absentMs = 0; !until.aborted && absentMs < ABSENCE_MS; await delay(TICK_MS))
      absentMs = this.pages.size > 0 ? 0 : absentMs + TICK_MS;
  }

  private get isInView(): boolean {
    return [...this.pages.values()].some(({ isVisible }) => isVisible);
  }

  private async launch(openBrowser: OpenBrowser): Promise<void> {
    const { arrivals } = this;
    const { ticket, withdraw } = this.admission.issue(ARRIVAL_MS);
    let hasFailed = false;
    void openBrowser(`${this.listener.origin}/#${ticket}`).then((started) => (hasFailed = !started));
    for (const giveUpAt = performance.now() + ARRIVAL_MS; performance.now() < giveUpAt; await delay(TICK_MS / 4)) {
      if (this.arrivals > arrivals) return;
      if (!hasFailed) continue;
      withdraw();
      throw new Error('No browser could be started. Set BROWSER to the command that starts one.');
    }
    throw new Error(`The browser did not show the page within ${ARRIVAL_MS / 1000} s.`);
  }

  private serve(socket: WebSocket): void {
    setTimeout(() => this.pages.has(socket) || socket.terminate(), HELLO_MS).unref();
    socket.on('close', () => this.pages.delete(socket));
    socket.on('message', (data: Buffer) => {
      const [message, page] = [parse(data), this.pages.get(socket)];
      if (socket.readyState !== socket.OPEN) return;
      if (message?.type === 'hello') this.admit(socket, message);
      else if (!message || !page) this.dismiss(socket);
      else if (message.type === 'visibility') page.isVisible = message.isVisible;
      else this.content.obey(message);
      if (this.pages.has(socket)) this.update();
    });
  }

  private admit(socket: WebSocket, hello: { ticket: string; key: string }): void {
    const { admission, pages } = this;
    const key = admission.admit(hello.ticket, hello.key) ?? hello.key;
    if (key !== hello.key) socket.send(JSON.stringify({ key } satisfies Update));
    pages.set(socket, { key, isVisible: true, sent: new Map() });
    for (const [other, page] of pages) if (!admission.holds(page.key)) this.dismiss(other);
    if (pages.has(socket)) this.arrivals++;
  }

  private dismiss(socket: WebSocket): void {
    this.pages.delete(socket);
    socket.close(NOT_ADMITTED);
  }

  private update(): void {
    if (this.pages.size === 0) return;
    const parts = Object.entries(this.content.state(this.isInView));
    for (const [name, text] of parts.map(([name, part]) => [name, JSON.stringify({ [name]: part })] as const)) {
      for (const [socket, { sent }] of this.pages) {
        if (sent.get(name) === text) continue;
        sent.set(name, text);
        socket.send(text);
      }
    }
  }
}

function parse(data: Buffer): PageMessage | undefined {
  try {
    return pageMessage.parse(JSON.parse(data.toString()));
  } catch {
    return undefined;
  }
}
