import { z } from 'zod';
import { type Account, signedInAccount } from './account/environment.ts';
import { SapiomError } from './errors.ts';
import { exchange, messageOf, send } from './http.ts';

const KEY_HINT = 'The key may be revoked or lack this right. Call sapiom_logout, then sapiom_authenticate.';

export const ID = z.union([z.string().min(1), z.int().transform(String)]);

/** Sapiom's API as the signed-in user, for one call of a tool. Throws `NOT_AUTHENTICATED` when signed out. */
export class Api {
  constructor(
    readonly signal: AbortSignal,
    readonly account: Account = signedInAccount(),
  ) {}

  /** `path` is below the environment's apiURL. Any status but 2xx is thrown as `HTTP_<status>`. */
  async request(method: string, path: string, body?: object): Promise<unknown> {
    const answer = await exchange(this.account.apiURL + path, {
      method,
      headers: this.headers,
      body: body && JSON.stringify(body, exact),
      signal: this.signal,
    });
    if (answer.ok) return answer.body;
    const isAboutKey = answer.status === 401 || answer.status === 403;
    throw new SapiomError(`HTTP_${answer.status}`, messageOf(answer), isAboutKey ? { hint: KEY_HINT } : {});
  }

  /** A request whose answer must have a shape. */
  async expect<T>(shape: z.ZodType<T>, method: string, path: string, body?: object): Promise<T> {
    const { data, error } = shape.safeParse(await this.request(method, path, body));
    if (!error) return data;
    throw new SapiomError('UNEXPECTED_RESPONSE', `Sapiom's answer to ${method} ${path} could not be read.`, {
      hint: z.prettifyError(new z.ZodError(error.issues.slice(0, 3))),
    });
  }

  events(path: string): Promise<Response> {
    const headers = { ...this.headers, accept: 'text/event-stream' };
    return send(this.account.apiURL + path, { headers, signal: this.signal });
  }

  private get headers(): Record<string, string> {
    return { 'x-api-key': this.account.credentials.apiKey, 'content-type': 'application/json' };
  }
}

/** A path of the Workflows API, each value one segment: workflows`/definitions/${id}/builds`. */
export function workflows(parts: TemplateStringsArray, ...values: string[]): string {
  return `/v1/workflows${String.raw(parts, ...values.map(segment))}`;
}

/** Encoding does not tame these three: a URL would then name another route. */
export function segment(value: string): string {
  if (/^\.{0,2}$/.test(value)) throw new SapiomError('BAD_INPUT', `"${value}" is not an id or a name.`);
  return encodeURIComponent(value);
}

/** A larger number was rounded when it was read, and the agent would run with a wrong value. */
function exact(key: string, value: unknown): unknown {
  if (typeof value !== 'number' || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
  throw new SapiomError('BAD_PAYLOAD', `The number at "${key}" is too large to stay exact. Nothing was sent.`, {
    hint: 'Give it as a string.',
  });
}
