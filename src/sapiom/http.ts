import { SapiomError } from './errors.ts';
import { parsedOrText, recordOf } from './json.ts';

const DEADLINE_MS = 60_000;
const MOST_REDIRECTS = 20;
const LARGEST_ANSWER_MB = 128;
const REDIRECTS = [301, 302, 303, 307, 308];
const CREDENTIAL_HEADER = /^(x-api-key|x-sapiom-.*|authorization|proxy-authorization|cookie)$/;
const WEB_PAGE = /^\s*<(!doctype html|html)/i;
const LOOPBACK = /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/;

export interface Request {
  method?: string;
  headers?: Record<string, string>;
  body?: string | Uint8Array<ArrayBuffer>;
  signal?: AbortSignal;
  /** For the whole exchange. 60 s unless given. */
  deadlineMs?: number;
}

export interface Answer {
  ok: boolean;
  status: number;
  headers: Headers;
  text: string;
  /** The value of `text` if that is JSON, else the text. Nothing if it is empty. */
  body: unknown;
}

export function isSwitchedOn(variable: string): boolean {
  return /^(1|true)$/i.test(process.env[variable]?.trim() ?? '');
}

/** Throws unless a key or token may travel to `url`. */
export function requireSafeTransport(url: string | URL): void {
  const { protocol, hostname, origin } = new URL(url);
  if (protocol === 'https:') return;
  if (protocol === 'http:' && (LOOPBACK.test(hostname) || isSwitchedOn('SAPIOM_ALLOW_INSECURE_HTTP'))) return;
  throw new SapiomError('NETWORK', `Refused to send to ${protocol === 'http:' ? origin : protocol} without TLS.`, {
    hint: 'Use https, or set SAPIOM_ALLOW_INSECURE_HTTP=1 on a network that you trust.',
  });
}

/** One request, never retried, and its whole answer whatever the status. No answer in time is `NETWORK`. */
export async function exchange(url: string, request: Request = {}): Promise<Answer> {
  const { method = 'GET', deadlineMs = DEADLINE_MS } = request;
  const deadline = AbortSignal.timeout(deadlineMs);
  try {
    const signal = AbortSignal.any(request.signal ? [request.signal, deadline] : [deadline]);
    const response = await send(url, { ...request, signal });
    const text = await textOf(response);
    const { ok, status, headers } = response;
    if (ok && WEB_PAGE.test(text)) {
      throw new SapiomError(
        'UNEXPECTED_RESPONSE',
        `A web page came back in place of ${new URL(url).origin}'s answer.`,
        {
          hint: 'A proxy may want a sign-in. The request may not have reached Sapiom.',
        },
      );
    }
    return { ok, status, headers, text, body: text ? parsedOrText(text) : undefined };
  } catch (error) {
    request.signal?.throwIfAborted();
    if (error instanceof SapiomError) throw error;
    const cause = recordOf((error as Error).cause);
    // Other messages of fetch can quote a header, and so the key.
    const why = deadline.aborted ? `no answer within ${deadlineMs / 1000} s` : (cause.code ?? cause.message);
    const mayHaveActed = method !== 'GET' && cause.code !== 'ECONNREFUSED' && cause.code !== 'ENOTFOUND';
    throw new SapiomError(
      'NETWORK',
      `The request to ${new URL(url).origin} failed: ${typeof why === 'string' ? why : 'it could not be sent'}.`,
      mayHaveActed ? { hint: 'It may have taken effect. Check before you repeat it.' } : {},
    );
  }
}

/** For a stream: no deadline, and the body is the caller's. Redirects are followed here, as fetch would keep the key. */
export async function send(first: string, request: Omit<Request, 'deadlineMs'>): Promise<Response> {
  let { method = 'GET', body } = request;
  let url = new URL(first);
  const headers = new Headers(request.headers);
  for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
    requireSafeTransport(url);
    const response = await fetch(url, { method, headers, body, signal: request.signal, redirect: 'manual' });
    const location = REDIRECTS.includes(response.status) && response.headers.get('location');
    if (!location) return response;
    await response.body?.cancel();

    const next = new URL(location, url);
    if (next.origin !== url.origin) {
      for (const name of Array.from(headers.keys())) if (CREDENTIAL_HEADER.test(name)) headers.delete(name);
    }
    if (response.status === 303 || (response.status < 303 && method === 'POST')) {
      [method, body] = ['GET', undefined];
      headers.delete('content-type');
    }
    url = next;
  }
  throw new SapiomError('NETWORK', `${new URL(first).origin} redirected more than ${MOST_REDIRECTS} times.`);
}

/** What a failed answer says of itself. */
export function messageOf({ status, body }: Answer): string {
  const said = [recordOf(body).message].flat().filter((part) => typeof part === 'string');
  return said.join('; ').slice(0, 4000) || `Sapiom answered with status ${status}.`;
}

async function textOf({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body ?? []) {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes > LARGEST_ANSWER_MB * 2 ** 20) {
      throw new SapiomError('NETWORK', `The answer is larger than ${LARGEST_ANSWER_MB} MB.`);
    }
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}
