// For finding out whether GetObjectTree is what takes a SAP GUI down.
import { appendFileSync } from 'node:fs';
import type { Channel, Params } from './protocol.ts';

/** Reads every screen element by element. */
export function walking(channel: Channel): Channel {
  return {
    request: (method, params, signal) =>
      channel.request(method, method === 'tree' ? { ...params, walk: true } : params, signal),
    close: () => channel.close(),
  };
}

/** Writes a line before and after each screen read, so that the last one survives a crash. */
export function tracing(channel: Channel, file: string): Channel {
  appendFileSync(file, '');
  return {
    async request(method, params, signal) {
      if (method !== 'tree') return channel.request(method, params, signal);
      const { root = 'active', properties } = params as Params['tree'];
      const started = performance.now();
      const trace = (stage: string, details: string): void =>
        appendFileSync(file, `${new Date().toISOString()} ${process.pid} ${stage} elements ${root} ${details}\n`, {
          flush: true,
        });
      const took = (): string => `ms=${Math.round(performance.now() - started)}`;
      trace('start', `props=${properties.join(',')}`);
      try {
        const answer = await channel.request(method, params, signal);
        trace('done', `${took()} bytes=${Buffer.byteLength(JSON.stringify(answer))}`);
        return answer;
      } catch (error) {
        const { code = 0, constructor } = error as { code?: number };
        trace('failed', `${took()} error=${constructor.name} hresult=0x${(code >>> 0).toString(16)}`);
        throw error;
      }
    },
    close: () => channel.close(),
  };
}
