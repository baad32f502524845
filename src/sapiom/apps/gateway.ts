import type { Account } from '../account/environment.ts';
import { SapiomError } from '../errors.ts';
import { type Answer, exchange, type Request } from '../http.ts';
import { recordOf } from '../json.ts';
import { type Service, serviceUrl } from './hosts.ts';

/** The version of Sapiom's client library whose requests these are. */
const CLIENT = 'sapiom-tools/0.44.0';

/** The sandbox or the git service, for one call of a tool. */
export class Gateway {
  private readonly base: string;

  constructor(
    service: Service,
    readonly account: Account,
    readonly signal: AbortSignal,
  ) {
    this.base = serviceUrl(service, account);
  }

  /** Nothing if the service does not give it. */
  async find(path: string): Promise<Record<string, unknown> | undefined> {
    const answer = await this.send(path, {});
    return answer.ok ? recordOf(answer.body) : undefined;
  }

  async request(method: string, path: string, body?: object, more: Request = {}): Promise<Record<string, unknown>> {
    const answer = await this.send(path, { method, ...(body && (await encoded(body))), ...more });
    if (answer.ok) return recordOf(answer.body);
    throw new SapiomError(
      'UNEXPECTED',
      `${method} ${path} failed: ${answer.status} ${answer.text.slice(0, 2000)}`.trim(),
    );
  }

  private send(path: string, request: Request): Promise<Answer> {
    const identity = { 'x-sapiom-api-key': this.account.credentials.apiKey, 'x-sapiom-client': CLIENT };
    return exchange(this.base + path, {
      signal: this.signal,
      ...request,
      headers: { ...identity, ...request.headers },
    });
  }
}

async function encoded(body: object): Promise<Request> {
  const message = body instanceof FormData ? new Response(body) : Response.json(body);
  return { headers: Object.fromEntries(message.headers), body: new Uint8Array(await message.arrayBuffer()) };
}
