import { inspect } from 'node:util';
import { SapiomError } from '../../errors.ts';
import type { Failure, Message } from './protocol.ts';

const LONGEST_MESSAGE = 10_000;
const toServer = process.send?.bind(process);
// A project that finds this would take itself for somebody's forked child.
process.send = undefined;

export function send(message: Message): void {
  toServer?.(message);
}

export function serve<Request>(answer: (request: Request) => object | Promise<object>): void {
  process.on('uncaughtException', (cause, origin) => {
    const { name, message, stack } = failureOf(cause);
    const what = origin === 'unhandledRejection' ? 'A promise rejected with no handler' : 'Nothing caught an error';
    send({ crash: { name: 'UncaughtError', message: `${what}: ${name}: ${message}`, stack } });
  });
  process.on('message', (request: Request) => {
    void Promise.resolve(request)
      .then(answer)
      .then((reply): Message => ({ reply }), refusalOf)
      // A rejection that the request left behind is reported first.
      .then((message) => setImmediate(send, message));
  });
}

function refusalOf(cause: unknown): Message {
  const { message, stack } = failureOf(cause);
  const { code, more } = cause instanceof SapiomError ? cause : { code: 'UNEXPECTED', more: { hint: stack } };
  return { refusal: { code, message, more } };
}

/** Anything can be thrown, and each gets a message. */
export function failureOf(cause: unknown): Failure {
  if (!(cause instanceof Error)) {
    return { name: 'Error', message: cut((typeof cause === 'string' && cause) || inspect(cause)) };
  }
  const whole = String(cause.message || `${cause.name} with no message`);
  const message = cut(whole);
  const stack = typeof cause.stack === 'string' ? cause.stack.replace(whole, () => message) : undefined;
  return { name: String(cause.name), message, stack: stack?.slice(0, 2 * LONGEST_MESSAGE) };
}

function cut(text: string): string {
  return text.length > LONGEST_MESSAGE ? `${text.slice(0, LONGEST_MESSAGE)}… [cut]` : text;
}
