import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import type { z } from 'zod';

export const API_KEY = 'sk_test_4f9a1c';

/** Its shape is the route's to know. */
type Parsed = ReturnType<typeof JSON.parse>;

export interface Seen {
  method: string;
  /** With its query, still encoded. */
  path: string;
  headers: IncomingHttpHeaders;
  body?: Parsed;
}

export interface Call extends Seen {
  params: Parsed;
  query: Parsed;
  bytes: Buffer;
  /** For a handler that answers by itself. It then returns `ANSWERED`. */
  response: ServerResponse;
}

export interface Rules {
  /** The header that carries the key. No other may. */
  key?: 'x-api-key' | 'x-sapiom-api-key' | 'none';
  /** Whether a JSON content type is due always, only with a body, or is not checked. */
  json?: 'always' | 'with a body' | 'unchecked';
  /** Without one, the request must have no body. */
  body?: z.ZodType;
  query?: string[];
}

/** Returns a body for status 200, or a `reply`. May throw a `refusal`. */
export type Handler = (call: Call) => unknown;

class Reply {
  constructor(
    readonly status: number,
    readonly body?: unknown,
    readonly headers: Record<string, string> = {},
  ) {}
}

export const ANSWERED = Symbol('answered');
export const reply = (status: number, body?: unknown, headers?: Record<string, string>) =>
  new Reply(status, body, headers);
export const refusal = (statusCode: number, message: string | string[], more = {}) =>
  reply(statusCode, { statusCode, message, ...more });

export function found<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw refusal(404, `${what} not found`);
  return value;
}

/** `POST /things/:id/files/*path` */
function matcher(route: string) {
  const pattern = route.replace(/:(\w+)/g, '(?<$1>[^/]+)').replace(/\*(\w+)/, '(?<$1>.+)');
  return new RegExp(`^${pattern}$`);
}

/** One host on loopback, closed when the test ends. A request that the contract has no place for fails the test. */
export class Router {
  url = '';
  /** The one key that is accepted. */
  apiKey = API_KEY;
  readonly requests: Seen[] = [];
  private readonly faults: string[] = [];
  private readonly routes: { pattern: RegExp; rules: Rules; handler: Handler }[] = [];
  private readonly intercepts: { pattern: RegExp; handler: Handler; times: number }[] = [];

  static async start(atEnd: (close: () => void) => void = onTestFinished) {
    const router = new Router();
    const server = createServer((request, response) => void router.serve(request, response));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    router.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    atEnd(() => {
      server.close().closeAllConnections();
      if (router.faults.length) throw new Error(`The fake cloud objects:\n${router.faults.join('\n')}`);
    });
    return router;
  }

  on(route: string, rules: Rules, handler: Handler) {
    this.routes.push({ pattern: matcher(route), rules, handler });
  }

  /** Answers the next `times` requests in place of the route, unchecked: for failures and odd answers. */
  intercept(route: string, answer: Handler | Reply, times = 1) {
    const handler = typeof answer === 'function' ? answer : () => answer;
    this.intercepts.push({ pattern: matcher(route), handler, times });
  }

  /** The requests since the last take, each as its line, or as its line and body. */
  take() {
    return this.requests.splice(0).map(({ method, path, body }) => {
      const line = `${method} ${path}`;
      return body === undefined ? line : [line, body];
    });
  }

  private async serve(request: IncomingMessage, response: ServerResponse) {
    const { method = '', url: path = '', headers } = request;
    const result = await buffer(request)
      .then((bytes) => {
        const isJson = bytes.length > 0 && headers['content-type'] === 'application/json';
        const seen = { method, path, headers, body: isJson ? JSON.parse(bytes.toString()) : undefined };
        this.requests.push(seen);
        const query = Object.fromEntries(new URL(path, this.url).searchParams);
        return this.dispatch({ ...seen, query, params: {}, bytes, response });
      })
      .catch((error) =>
        error instanceof Reply || request.errored ? error : this.fault(500, `${path}: ${error.stack}`),
      );
    if (result === ANSWERED) return;
    const { status, body, headers: more } = result instanceof Reply ? result : reply(200, result);
    response.writeHead(status, { 'content-type': 'application/json', ...more });
    response.end(typeof body === 'string' ? body : JSON.stringify(body));
  }

  private dispatch(call: Call) {
    const line = `${call.method} ${call.path.split('?')[0]}`;
    const intercept = this.intercepts.find(({ pattern, times }) => times > 0 && pattern.test(line));
    const route = intercept ?? this.routes.find(({ pattern }) => pattern.test(line));
    if (!route) throw this.fault(404, `Cannot ${line}`);
    for (const [name, value] of Object.entries(route.pattern.exec(line)?.groups ?? {})) {
      call.params[name] = decodeURIComponent(value);
    }
    if ('rules' in route) this.check(line, call, route.rules);
    else route.times--;
    return route.handler(call);
  }

  private check(line: string, call: Call, { key = 'x-api-key', json = 'always', body, query = [] }: Rules) {
    const { headers, bytes } = call;
    const keys = ['x-api-key', 'x-sapiom-api-key'].filter((name) => name in headers).join() || 'none';
    if (keys !== key) throw this.fault(401, `${line} takes the key in ${key}, not ${keys}`);
    if (key !== 'none' && headers[key] !== this.apiKey) throw refusal(401, 'Invalid API key');

    const stray = Object.keys(call.query).find((name) => !query.includes(name));
    if (stray) throw this.fault(400, `${line} takes no query ${stray}`);
    if (json === 'unchecked') return;
    const type = json === 'always' || bytes.length > 0 ? 'application/json' : undefined;
    if (headers['content-type'] !== type) throw this.fault(415, `${line} has the type ${headers['content-type']}`);
    if (bytes.length > 0 !== (body !== undefined)) throw this.fault(400, `${line} takes ${body ? 'a' : 'no'} body`);

    const issues = body?.safeParse(call.body).error?.issues ?? [];
    const messages = issues.map(({ path, message }) => `${path.join('.')}: ${message}`);
    if (issues.some(({ code }) => code === 'unrecognized_keys')) throw this.fault(400, `${line} ${messages.join()}`);
    if (issues.length) throw refusal(400, messages);
  }

  private fault(status: number, message: string) {
    this.faults.push(message);
    return refusal(status, message);
  }
}
