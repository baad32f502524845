import { expect, test } from 'vitest';
import { endure } from '../../scripts/endurance/endure.ts';
import { startHttpDemo } from '../support/http.ts';

// It finds and probes processes by POSIX means.
test.skipIf(process.platform === 'win32')(
  'through kills, a hang and dropped clients, each client gets its own answers and no process is left',
  { timeout: 180_000 },
  async () => {
    const outcome = await endure({
      clients: 4,
      rounds: [
        { calls: 150, faults: ['hang', 'drop', 'kill', 'drop'] },
        { calls: 150, faults: ['drop', 'crash', 'drop'] },
      ],
      deadlineMs: 3000,
    });
    expect(outcome).toMatchObject({ wrong: [], unexplained: [], logged: [], survivors: [] });
    expect(outcome.struck).toEqual({ kill: 2, hang: 1, drop: 4 });
    expect(outcome.failed).toBeGreaterThan(0);
    expect(outcome.samples.at(-1)?.sidecars).toBe(1);
  },
);

test.skipIf(process.platform === 'win32')(
  'a server that is told to end closes the sessions that it opened',
  async () => {
    const server = await startHttpDemo({ switches: { sso: 'on' } });
    await (await server.connect()).call('sap_connect', { system_description: 'P01 - Production' });
    await server.stop();
    expect(server.log().actions.at(-1)).toMatchObject({ member: 'CloseSession' });
  },
);
