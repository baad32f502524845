import { inspect } from 'node:util';
import { SapiomError } from '../../errors.ts';
import type { Failure, Message } from './protocol.ts';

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
  if (!(cause instanceof Error))
    return { name: 'Error', message: (typeof cause === 'string' && cause) || inspect(cause) };
  return {
    name: String(cause.name),
    message: String(cause.message || `${cause.name} with no message`),
    stack: cause.stack,
  };
}
