import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { startHttpDemo } from '../support/http.ts';
import { approves, declines, ERAS } from '../support/server.ts';

const IN_USE = 'Another client of this server is working in that SAP session';
const GOODS_RECEIPT = [{ transaction: 'MIGO' }, { set: { Material: 'MAT-001', Quantity: 5, Plant: '1000' } }];
const POST = { click: 'Post' };
const REPORT = [{ transaction: 'FBL1N' }, { set: { 'Company code': '1000' } }, { key: 'F8' }];
const TOTALS = { sum: ['DMSHB'], group_by: ['KONTO'] };
const LOGON = { SAP_USER: 'DEMO', SAP_PASSWORD: 'demo-password', SAP_CLIENT: '100' };
const SOON = { timeout: 30_000 };

type Server = Awaited<ReturnType<typeof startHttpDemo>>;
type Client = Awaited<ReturnType<Server['connect']>>;

const attach = (client: Client, session_index = 0) => client.call('sap_connect_existing', { session_index });
const systems = async (client: Client) =>
  (await client.json('sap_list_connections')).connections.flatMap(({ sessions }) =>
    sessions.map(({ system }) => system),
  );

describe.each(ERAS)('%s clients', (era) => {
  test('work in two sessions at once, and a slow report in one does not hold up the other', async () => {
    const server = await startHttpDemo({ switches: { sessions: 2, slow: 'SendVKey', 'slow-ms': 600_000 } });
    const [slow, quick] = [await server.connect({ era }), await server.connect({ era })];
    expect(slow.modern.getProtocolEra() === 'modern').toBe(era === 'modern');
    await attach(slow, 0);
    await attach(quick, 1);
    const finished: string[] = [];
    slow.act(...REPORT).then(
      () => finished.push('slow'),
      () => {},
    );
    await expect.poll(async () => (await quick.call('sap_list_connections')).text, SOON).toContain('busy');

    const { text } = await quick.act({ transaction: 'VA03' }, { set: { Order: '12345' } }, { key: 'Enter' });
    finished.push('quick');
    expect(text).toContain('Order 12345');
    expect(finished).toEqual(['quick']);
  });

  test('never share an SAP session', async () => {
    const server = await startHttpDemo();
    const [first, second] = [await server.connect({ era }), await server.connect({ era })];
    await first.act({ transaction: 'MM03' });
    const refused = { isError: true, text: expect.stringContaining(IN_USE) };
    expect(await second.act({ transaction: 'VA03' })).toMatchObject(refused);
    expect(await attach(second)).toMatchObject(refused);
    expect(await first.snapshot()).toContain('MM03');
    expect((await second.call('sap_list_connections')).text).toContain('"in_use_by_other_client":true');
    expect((await first.call('sap_list_connections')).text).not.toContain('in_use');

    await first.call('sap_disconnect');
    expect(await second.snapshot()).toContain('MM03');
    expect(await attach(first)).toMatchObject(refused);
  });

  test('are asked before a save, each about its own', async () => {
    const server = await startHttpDemo({ switches: { sessions: 3 } });
    const clients: Client[] = [];
    for (const person of [approves, declines, undefined]) {
      const client = await server.connect({ era, person });
      await attach(client, clients.length);
      clients.push(client);
    }
    const results = await Promise.all(
      clients.map((client, index) => client.act(...GOODS_RECEIPT, { set: { 'Header Text': `Of ${index}` } }, POST)),
    );
    expect(results.map(({ isError }) => isError)).toEqual([false, true, true]);
    expect(results[0].text).toContain('5000000001');
    expect(clients.map(({ questions }) => questions)).toEqual([
      [expect.stringContaining('Of 0')],
      [expect.stringContaining('Of 1')],
      [],
    ]);
    expect(server.log().commits).toHaveLength(1);
  });

  test('have their own profile and confirmation points', async () => {
    const server = await startHttpDemo({ switches: { sessions: 3 } });
    const clients: Client[] = [];
    for (const index of [0, 1, 2]) {
      clients.push(await server.connect({ era, person: declines }));
      await attach(clients[index], index);
    }
    const [explorer, careful, plain] = clients;
    await explorer.call('sap_set_policy_profile', { profile: 'exploration' });
    await careful.call('sap_set_confirmation_points', { points: ['transactions'] });

    expect((await explorer.act({ transaction: 'MM03' })).text).toContain('exploration profile');
    expect((await careful.act({ transaction: 'MM03' })).isError).toBe(true);
    expect((await plain.act({ transaction: 'MM03' })).isError).toBe(false);
    expect(clients.map(({ questions }) => questions.length)).toEqual([0, 1, 0]);
    const listsAct = async ({ client }: Client) =>
      (await client.listTools()).tools.some(({ name }) => name === 'sap_act');
    expect([await listsAct(explorer), await listsAct(plain)]).toEqual([era === 'modern', true]);
  });

  test('can cancel a call, which frees the session', async () => {
    const server = await startHttpDemo({ switches: { 'call-ms': 1, items: 120_000, export: 'absent' } });
    const client = await server.connect({ era });
    await client.act(...REPORT);
    const cancellation = new AbortController();
    const request = { signal: cancellation.signal, onprogress: () => cancellation.abort() };
    await expect(client.call('sap_table', TOTALS, request)).rejects.toThrow();
    expect(await client.snapshot()).toContain('Vendor Line Item Display');
  });

  test('are released when idle, and told so', async () => {
    const server = await startHttpDemo({ flags: ['--idle-timeout', '2'], env: LOGON });
    const token = server.token('add', 'idle');
    const [watcher, idle] = [await server.connect({ era: 'modern' }), await server.connect({ era, token })];
    await idle.call('sap_connect', { system_description: 'P01 - Production' });
    expect(await systems(watcher)).toEqual(['DEV', 'PRD']);
    await expect.poll(() => systems(watcher), SOON).toEqual(['DEV']);

    // DEV is now the only session, and must not get what was meant for PRD.
    const late = await idle.act({ transaction: 'MM02' }).then(({ text }) => text, String);
    expect(late).toMatch(era === 'modern' ? /Nothing was done. The server has let go/ : /Session not found/);
    const again = era === 'modern' ? idle : await server.connect({ token });
    expect((await again.act({ transaction: 'MM02' })).text).toContain('The server has let go');
    await attach(again);
    expect(await again.snapshot()).toContain('SAP Easy Access');
  });

  test('are not idle while a job runs or a question is open', async () => {
    const server = await startHttpDemo({
      flags: ['--idle-timeout', '2', '--job-after', '0.5'],
      switches: { sessions: 2, slow: 'SendVKey', 'slow-ms': 4000, items: 30 },
    });
    const tokens = ['report', 'posting'].map((name) => server.token('add', name));
    const report = async () => {
      const client = await server.connect({ era, token: tokens[0] });
      await attach(client, 0);
      expect((await client.act(...REPORT)).text).toContain('job-');
      await delay(3000);
      return untilDone(client);
    };
    const posting = async () => {
      const client = await server.connect({ era, token: tokens[1], person: approves, thinkMs: 3000 });
      await attach(client, 1);
      const { text } = await client.act(...GOODS_RECEIPT, POST);
      return text.includes('job-') ? untilDone(client) : text;
    };
    expect(await Promise.all([report(), posting()])).toEqual([
      expect.stringContaining('Vendor Line Item Display'),
      expect.stringContaining('5000000001'),
    ]);
  });

  test('lose their session, and their open question, with their token', async () => {
    const server = await startHttpDemo();
    const other = await server.connect({ era });
    const dismissed = await server.connect({
      era,
      token: server.token('add', 'gone'),
      person: () => new Promise(() => {}),
    });
    dismissed.act(...GOODS_RECEIPT, POST).catch(() => {});
    await expect.poll(() => dismissed.questions, SOON).toHaveLength(1);
    server.token('remove', 'gone');
    await expect(dismissed.snapshot()).rejects.toThrow();
    await expect.poll(() => other.snapshot(), SOON).toContain('MIGO');
    expect(server.log().commits).toEqual([]);
  });
});

async function untilDone(client: Client) {
  const [id] = /job-\d+/.exec((await client.call('sap_job')).text) ?? [];
  for (;;) {
    const { text } = await client.call('sap_job', { id, action: 'wait' });
    if (!/job-\d+.*(running|waiting)/.test(text)) return text;
  }
}

test('two clients log on at once', async () => {
  const server = await startHttpDemo({ env: LOGON, switches: { 'round-trip-ms': 200 } });
  const clients = [await server.connect(), await server.connect()];
  const logOn = (client: Client) => client.json('sap_connect', { system_description: 'P01 - Production' });
  expect(await Promise.all(clients.map(logOn))).toMatchObject([{ user: 'DEMO' }, { user: 'DEMO' }]);
});

test('a client that ends its MCP session frees its SAP session, and what was opened for it is closed', async () => {
  const server = await startHttpDemo({ env: LOGON });
  const [leaving, staying] = [await server.connect(), await server.connect()];
  await leaving.call('sap_connect', { system_description: 'P01 - Production' });
  await attach(leaving);
  await leaving.transport.terminateSession();
  expect(await systems(staying)).toEqual(['DEV']);
  expect(await staying.snapshot()).toContain('SAP Easy Access');
});

test('a session that one client opened is not closed under another', async () => {
  const server = await startHttpDemo({ env: LOGON });
  const [opener, user] = [await server.connect(), await server.connect()];
  await opener.call('sap_connect', { system_description: 'P01 - Production' });
  await attach(opener);
  await user.call('sap_connect_existing', { system: 'PRD' });
  await opener.transport.terminateSession();
  expect(await user.snapshot()).toContain('PRD/100');
});

test('a client that hangs up at a question makes way, and is told if it comes back', async () => {
  const server = await startHttpDemo();
  const [first, restarted] = [await server.connect({ person: () => new Promise(() => {}) }), await server.connect()];
  first.act(...GOODS_RECEIPT, POST).catch(() => {});
  await expect.poll(() => first.questions, SOON).toHaveLength(1);
  expect(await restarted.snapshot()).toContain(IN_USE);
  const { sessionId } = first.transport;
  await first.client.close();
  await expect.poll(() => restarted.snapshot(), SOON).toContain('MIGO');
  expect(server.log().commits).toEqual([]);

  await restarted.call('sap_disconnect');
  const returned = await server.connect({ token: first.token, sessionId });
  expect(await returned.snapshot()).toContain('another took over its SAP session');
  expect((await attach(returned)).isError).toBe(false);
});

test('a client that hangs up keeps its session while its work runs', async () => {
  const server = await startHttpDemo({ switches: { 'call-ms': 1, export: 'absent' } });
  const [first, second] = [await server.connect(), await server.connect()];
  await first.act(...REPORT);
  await new Promise((onprogress) => {
    first.call('sap_table', TOTALS, { onprogress }).catch(() => {});
  });
  await first.client.close();
  await delay(300);
  expect((await attach(second)).text).toContain(IN_USE);
});

test('on the newer protocol a token is one client, however often it connects', async () => {
  const server = await startHttpDemo({ switches: { sessions: 2 } });
  const first = await server.connect({ era: 'modern' });
  await attach(first, 1);
  await first.act({ transaction: 'MM03' });
  expect(await (await server.connect({ era: 'modern', token: first.token, name: 'other' })).snapshot()).toContain(
    'MM03',
  );
});

test('without tokens, the newer protocol tells clients apart by name', async () => {
  const server = await startHttpDemo({ flags: ['--no-auth'] });
  const connect = (name: string, token = '') => server.connect({ era: 'modern', name, token });
  await (await connect('editor')).act({ transaction: 'MM03' });
  expect(await (await connect('editor')).snapshot()).toContain('MM03');
  expect(await (await connect('chat')).snapshot()).toContain(IN_USE);
  expect(await (await connect('editor', 'any-word')).snapshot()).toContain(IN_USE);
});
