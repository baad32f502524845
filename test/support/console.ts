import { once } from 'node:events';
import { expect, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { notingBrowser } from '../../scripts/noting-browser.ts';
import type { State } from '../../src/console/messages.ts';
import { scratchFolder, startDemo } from './server.ts';
import { openMaterial, SAVE } from './steps.ts';

export const CHANGE = [...openMaterial('MM02'), { set: { Description: 'Steel Plate 12mm' } }, SAVE];
export const MIGO = { transaction: 'MIGO' };
export const receipt = (Material: string) => [{ set: { Material, Quantity: 5, Plant: '1000' } }, { click: 'Post' }];

export const soon = <T>(check: () => T | Promise<T>) => vi.waitUntil(check, { timeout: 30_000, interval: 25 });

/** Starts a server whose BROWSER only notes the links that it is given. */
export async function withConsole<Start extends (options: never) => Promise<object> = typeof startDemo>(
  options: Parameters<Start>[0] & {} = {},
  start = startDemo as Start,
) {
  const browser = notingBrowser(scratchFolder());
  const server = (await start({ ...options, env: { BROWSER: browser.command } } as never)) as Awaited<
    ReturnType<Start>
  >;
  return { ...server, ...browser, visit: async (number = 1) => visit(await browser.link(number)) };
}

/** Speaks to the console as its page does. */
export async function visit(link: string, hello: object | false = {}) {
  const { origin, host, hash } = new URL(link);
  const socket = new WebSocket(`ws://${host}`, { origin });
  onTestFinished(() => socket.terminate());
  const state: Partial<State> & { key?: string } = {};
  const received: string[] = [];
  socket.on('message', (data: Buffer) =>
    Object.assign(state, JSON.parse(data.toString()), received.push(data.toString())),
  );
  await once(socket, 'open');
  const closed = once(socket, 'close').then(([code]) => code);
  const send = (message: object) => socket.send(JSON.stringify(message));
  if (hello) send({ type: 'hello', ticket: hash.slice(1), key: '', ...hello });
  const question = (otherThan?: string) => soon(() => state.questions?.find(({ id }) => id !== otherThan));
  return {
    state,
    received,
    socket,
    closed,
    send,
    question,
    answer: async (approved: boolean, rest = {}) =>
      send({ type: 'answer', id: (await question()).id, approved, ...rest }),
    /** Once the server has dealt with all that was sent before. */
    async settled() {
      socket.ping();
      await once(socket, 'pong');
    },
    async screen(title: RegExp) {
      await soon(() => title.test(state.screens?.[0]?.title ?? state.screens?.[0]?.problem ?? ''));
      expect(state.screens).toHaveLength(1);
      return state.screens?.[0];
    },
  };
}
