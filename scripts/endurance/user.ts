import assert, { AssertionError } from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';

const THINK_MS = 300;
const CALL_LIMIT_MS = 900_000;
const MARK = /U(\d\d)X\d+|MAT-1(\d\d)/g;

/** A call that failed. Only a fault may cause that. */
export class Failed extends Error {}

export interface Tally {
  calls: number;
  /** What must never happen, with or without a fault. */
  wrong: string[];
}

/** An HTTP client with a material and typed values of its own, so that an answer shows whom it was meant for. */
export class User {
  readonly material: string;
  /** The one description whose saving the person will approve. */
  approves?: string;
  private client?: Client;
  private marks = 0;
  private description?: string;
  /** Approved since `description` was seen, so saved perhaps. */
  private approved: string[] = [];

  constructor(
    readonly number: number,
    private readonly url: URL,
    private readonly token: string,
    private readonly tally: Tally,
  ) {
    this.material = `MAT-${100 + number}`;
  }

  get isConnected(): boolean {
    return this.client !== undefined;
  }

  newMark(): string {
    return `U${String(this.number).padStart(2, '0')}X${++this.marks}`;
  }

  async connect(): Promise<void> {
    const mode = this.number % 2 ? 'auto' : 'legacy';
    const client = new Client(
      { name: `user-${this.number}`, version: '1' },
      { capabilities: { elicitation: {} }, versionNegotiation: { mode } },
    );
    client.setRequestHandler('elicitation/create', async ({ params: { message } }) => {
      this.checkOwn(message);
      await delay(THINK_MS);
      if (!this.approves || !message.includes(`"${this.approves}"`)) return { action: 'decline' };
      this.approved.push(this.approves);
      return { action: 'accept', content: { value: true } };
    });
    const requestInit = { headers: { Authorization: `Bearer ${this.token}` } };
    await client.connect(new StreamableHTTPClientTransport(this.url, { requestInit }));
    this.client = client;
  }

  keepAlive(): void {
    this.client?.callTool({ name: 'sap_job' }).catch(() => {});
  }

  /** Hangs up without a word, whatever is running. */
  async drop(): Promise<void> {
    const { client } = this;
    this.client = undefined;
    await client?.close();
  }

  /** The answer's text. It must be an error that matches `refusal`, or without that no error. */
  async call(name: string, args: Record<string, unknown> = {}, refusal?: RegExp): Promise<string> {
    if (!this.client) throw new Failed('Dropped.');
    this.tally.calls++;
    const { content, isError } = await this.client
      .callTool({ name, arguments: args }, { timeout: CALL_LIMIT_MS })
      .catch((error: Error) => Promise.reject(new Failed(`${name}: ${error.message}`)));
    const text = content.map((block) => (block.type === 'text' ? block.text : '')).join('');
    this.checkOwn(text);
    if (isError && !refusal?.test(text)) throw new Failed(`${name}: ${text}`);
    assert(isError || !refusal, `${name} was not refused: ${text}`);
    return text;
  }

  /** SAP must hold the description that was last seen there, or one that has been approved since. */
  sawDescription(text: string): void {
    const allowed = [this.description ?? (text.match(MARK) ? '' : text), ...this.approved];
    if (!allowed.includes(text))
      throw new AssertionError({ message: `${this.material} is "${text}", and not one of ${allowed.join(', ')}.` });
    this.description = text;
    this.approved = [];
  }

  private checkOwn(text: string): void {
    const foreign = [...text.matchAll(MARK)].some(([, mark, material]) => Number(mark ?? material) !== this.number);
    if (foreign) this.tally.wrong.push(`User ${this.number} got another's value: ${text}`);
  }
}
