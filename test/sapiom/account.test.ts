import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  API_KEY,
  CREDENTIALS,
  Router,
  refusal,
  reply,
  startCloud,
  startSapiom,
  writeFiles,
} from '../support/sapiom-cloud/index.ts';
import { SERVER, scratchFolder, startDemo } from '../support/server.ts';

const WAIT = { timeout: 30_000 };
const read = (file: string) => JSON.parse(readFileSync(file, 'utf8'));

async function withBrowser(options = {}) {
  const page = join(scratchFolder(), 'page.html');
  const BROWSER = `"${process.execPath}" "${resolve('test/support/sapiom-cloud/browser.js')}" "${page}"`;
  return { page, ...(await startSapiom({ signedIn: false, env: { BROWSER }, ...options })) };
}

/** Starts a sign-in at which nobody arrives, and gives what was printed for the person. */
async function pendingLogin(server: Awaited<ReturnType<typeof startSapiom>>, request = {}) {
  const urls = () => server.stderr().match(/http\S+\/auth\/cli\S+/g) ?? [];
  const before = urls().length;
  const result = server.call('sapiom_authenticate', {}, request);
  await expect.poll(() => urls().length, WAIT).toBe(before + 1);
  const query = new URL(urls()[before]).searchParams;
  return { result, callback: String(query.get('redirect_uri')), state: query.get('state') };
}

describe('signing in', () => {
  test('stores the key beside what other programs keep, and logout removes only the key', async () => {
    const { call, cloud, credentialsFile, page, stderr } = await withBrowser({
      entry: { services: { a: 'b' }, mine: 1 },
    });
    const { fake } = read(credentialsFile).environments;
    const other = { appURL: cloud.url, apiURL: cloud.url, credentials: { apiKey: 'other' } };
    writeFileSync(
      credentialsFile,
      JSON.stringify({ currentEnvironment: 'other', extra: [1], environments: { other, fake } }),
    );
    expect(await call('sapiom_status')).toMatchObject({
      isError: false,
      text: expect.stringMatching(/^Not authenticated/),
    });

    expect((await call('sapiom_authenticate')).text).toBe('Authenticated to Sapiom (fake) as Acme, tenant tenant-1.');
    const stored = {
      currentEnvironment: 'fake',
      extra: [1],
      environments: { other, fake: { ...fake, credentials: CREDENTIALS } },
    };
    expect(readFileSync(credentialsFile, 'utf8')).toBe(`${JSON.stringify(stored, null, 2)}\n`);
    if (process.platform !== 'win32') expect(statSync(credentialsFile).mode & 0o777).toBe(0o600);
    expect(readdirSync(dirname(credentialsFile))).toEqual(['credentials.json']);
    await expect.poll(() => existsSync(page) && readFileSync(page, 'utf8'), WAIT).toContain('You are signed in');
    expect(cloud.take()).toEqual([
      expect.stringMatching(/^GET \/auth\/cli\?redirect_uri=http%3A%2F%2Flocalhost%3A\d+%2Fcallback&state=\w{64}$/),
      ['POST /v1/auth/cli/token', { code: expect.any(String), redirectUri: expect.stringContaining('/callback') }],
    ]);
    expect(stderr()).not.toContain(API_KEY);

    expect((await call('sapiom_authenticate')).text).toMatch(/^Already authenticated .* Acme/);
    expect((await call('sapiom_status')).text).toContain('Acme, tenant tenant-1');
    for (const _ of [1, 2]) expect((await call('sapiom_logout')).text).toBe('Logged out of Sapiom (fake).');
    expect(read(credentialsFile)).toEqual({ ...stored, environments: { other, fake } });
    expect(cloud.take()).toEqual([]);
  });

  test('ends on a wrong state, a missing code, a refused code or an answer without a key', async () => {
    const server = await startSapiom({ signedIn: false, env: { BROWSER: 'no-such-browser' } });
    const attempt = async (query: string) => {
      const { result, callback, state } = await pendingLogin(server);
      expect((await fetch(callback.replace('callback', 'favicon.ico'))).status).toBe(404);
      expect(await (await fetch(`${callback}?${query.replace('STATE', String(state))}`)).text()).toContain('failed');
      expect((await result).isError).toBe(true);
      return (await result).text;
    };
    expect(await attempt('code=c&state=wrong')).toContain('another attempt');
    expect(await attempt('state=STATE')).toContain('without a code');
    expect(server.cloud.take()).toEqual([]);
    expect(await attempt('code=c&state=STATE')).toContain('Invalid or expired code');
    server.cloud.intercept('POST /v1/auth/cli/token', reply(200, { tenantId: 't' }));
    expect(await attempt('code=c&state=STATE')).toContain('without a key');
    expect(read(server.credentialsFile).environments.fake.credentials).toBeUndefined();
  });

  test('reports the URL as progress, and stops listening when cancelled', async () => {
    const server = await startSapiom({ signedIn: false });
    const [cancel, messages] = [new AbortController(), [] as string[]];
    const onprogress = ({ message }: { message: string }) => messages.push(message);
    const { result, callback } = await pendingLogin(server, { signal: cancel.signal, onprogress });
    await expect.poll(() => messages[0], WAIT).toContain('/auth/cli?');
    cancel.abort();
    await expect(result).rejects.toThrow();
    const listens = () =>
      fetch(new URL('/', callback)).then(
        () => true,
        () => false,
      );
    await expect.poll(listens, WAIT).toBe(false);
  });

  test('never overwrites or quotes a damaged credentials file', async () => {
    const { call, cloud, credentialsFile } = await withBrowser();
    for (const damaged of [`{"environments": {"fake": ${API_KEY}`, '[]', '{"environments": 3}']) {
      writeFileSync(credentialsFile, damaged);
      for (const tool of ['sapiom_authenticate', 'sapiom_logout']) {
        const { text, isError } = await call(tool);
        expect([isError, text]).toEqual([true, expect.stringContaining('Repair or remove')]);
        expect(text).not.toContain(API_KEY);
      }
      expect(readFileSync(credentialsFile, 'utf8')).toBe(damaged);
    }
    expect(cloud.take()).toEqual([]);
  });
});

describe('environments', () => {
  test('an alias names an entry, which beats the preset and stays chosen', async () => {
    const cloud = await startCloud();
    const entry = (organizationName: string) => ({
      appURL: cloud.url,
      apiURL: `${cloud.url}//`,
      credentials: { ...CREDENTIALS, organizationName },
    });
    const environments = { staging: entry('Staged'), production: entry('Live') };
    const file = (currentEnvironment: string) => ({
      '.sapiom/credentials.json': `\ufeff${JSON.stringify({ currentEnvironment, environments })}`,
    });
    const home = writeFiles(scratchFolder(), file('dev'));
    const start = (SAPIOM_ENVIRONMENT: string) =>
      startSapiom({ cloud, env: { HOME: home, USERPROFILE: home, SAPIOM_ENVIRONMENT } });
    const [byFile, byVariable] = await Promise.all([start(''), start('prod')]);
    writeFiles(home, file('production'));
    expect((await byFile.call('sapiom_status')).text).toContain('(staging) as Staged');
    expect((await byVariable.call('sapiom_status')).text).toContain('(production) as Live');
    expect(await byFile.ok('sapiom_dev_agents_inspect')).toEqual([]);
    expect(cloud.take()).toEqual(['GET /v1/workflows/executions']);
  });

  test('an unknown one stops a server that has only the Sapiom tools, with an example', () => {
    const home = scratchFolder();
    const env = { HOME: home, USERPROFILE: home, SAPIOM_ENVIRONMENT: 'moon' };
    const start = (tools: string) =>
      spawnSync(process.execPath, [SERVER, '--tools', tools], { env, encoding: 'utf8', input: '' });
    expect(start('sapiom')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('"currentEnvironment": "moon"'),
    });
    expect(start('core').status).toBe(0);
  });

  test.each([
    ['an unknown environment', { 'credentials.json': '{"currentEnvironment":"moon"}' }, /Unknown Sapiom environment/],
    ['an entry without a URL', { 'credentials.json': '{"environments":{"production":{"apiURL":7}}}' }, /two URLs/],
    ['a damaged file', { 'credentials.json': '{"environments":[' }, /Not authenticated/],
    ['a folder in place of the file', { 'credentials.json/a': '' }, /Not authenticated/],
  ])('%s does not stop work in SAP', async (_, files, said) => {
    const home = scratchFolder();
    writeFiles(join(home, '.sapiom'), files);
    const folder = writeFiles(scratchFolder(), { 'sapiom.json': '{' });
    const { act, call } = await startDemo({ env: { HOME: home, USERPROFILE: home }, folder });
    expect(await act({ transaction: 'MM03' })).toMatchObject({ isError: false, text: expect.stringContaining('MM03') });
    expect((await call('sapiom_status')).text).toMatch(said);
  });
});

test('feedback carries the words and facts about the client', async () => {
  const { call, error, cloud } = await startSapiom({ env: { SAPIOM_HARNESS_VERSION: '2.1' } });
  const words = { message: 'Deploys are slow', context: 'First agent' };
  expect((await call('sapiom_send_feedback', words)).text).toContain('Its reference is fb-1.');
  const clientMeta = expect.objectContaining({
    environment: 'fake',
    harnessVersion: '2.1',
    platform: process.platform,
  });
  expect((await call('sapiom_send_feedback', { message: ' \n' })).isError).toBe(true);
  expect(cloud.take()).toEqual([['POST /v1/studio-feedback', { ...words, clientMeta }]]);
  cloud.intercept('POST /v1/studio-feedback', reply(201));
  expect((await call('sapiom_send_feedback', words)).text).toBe('The feedback was sent to Sapiom.');
  cloud.intercept('POST /v1/studio-feedback', refusal(429, 'Slow down'));
  expect(await error('sapiom_send_feedback', words)).toEqual({ code: 'HTTP_429', message: 'Slow down' });
});

test('the guide is fetched only when read, and falls back to the last good copy, then to our own', async () => {
  const { client, cloud, home } = await startSapiom();
  const guide = async () =>
    ((await client.readResource({ uri: 'docs://sapiom-guide' })).contents[0] as { text: string }).text;
  expect(client.getInstructions()).toContain('docs://sapiom-guide');
  expect(client.getInstructions()).not.toContain('SAP GUI');
  expect((await client.listResources()).resources.map(({ uri }) => uri)).toEqual(['docs://sapiom-guide']);
  await client.listTools();
  expect(cloud.take()).toEqual([]);

  const served = await guide();
  expect(served).toMatch(/^# Guide\n\nBuild small agents\./);
  const stamped = { 'x-sapiom-content-release': '8', 'x-sapiom-content-digest': '0123456789ab' };
  for (const answer of [refusal(503, 'Down'), reply(200, 'A proxy wants a login'), reply(200, '# Cut sh', stamped)]) {
    cloud.intercept('GET /v1/mcp/instructions', answer);
    expect(await guide()).toBe(served);
  }
  const [copy] = readdirSync(join(home, '.sapiom')).filter((name) => name.includes('guide'));
  rmSync(join(home, '.sapiom', copy));
  cloud.intercept('GET /v1/mcp/instructions', refusal(503, 'Down'));
  expect(await guide()).toContain('could not be fetched');
});

describe('telemetry', () => {
  test.each([
    ['without the flag', [], {}],
    ['under DO_NOT_TRACK', ['--telemetry'], { DO_NOT_TRACK: '1' }],
    ['under SAPIOM_TELEMETRY_DISABLED', ['--telemetry'], { SAPIOM_TELEMETRY_DISABLED: 'true' }],
  ])('sends and writes nothing %s', async (_, flags, env) => {
    const { call, client, cloud, home } = await startSapiom({ flags, env });
    for (let count = 0; count < 21; count++) await call('sapiom_status');
    await client.close();
    expect(cloud.take()).toEqual([]);
    expect(readdirSync(join(home, '.sapiom'))).toEqual(['credentials.json']);
  });

  test('counts Sapiom tools alone, without their arguments, and tries again after a 5xx', async () => {
    const { call, cloud, home } = await startSapiom({ flags: ['--telemetry', '--tools', 'core,sapiom', '--demo'] });
    cloud.intercept('POST /v1/analytics/collector', refusal(503, 'Down'));
    expect((await call('sap_snapshot')).isError).toBe(false);
    await call('sapiom_dev_agents_cron_preview', { cron: '7 7 7 7 *' });
    await call('sapiom_dev_agents_run', { input: { password: 'hunter2' } });
    await expect.poll(() => cloud.account.events.length, WAIT).toBe(2);
    const duration_ms = expect.any(Number);
    expect(cloud.account.events.map(({ data }) => data)).toEqual(
      expect.arrayContaining([
        { tool: 'sapiom_dev_agents_cron_preview', ok: true, duration_ms },
        { tool: 'sapiom_dev_agents_run', ok: false, error_class: 'NOT_LINKED', duration_ms },
      ]),
    );
    expect(JSON.stringify(cloud.requests)).not.toMatch(/hunter2|sap_snapshot/);
    expect(cloud.account.events[0].anonymous_id).toBe(read(join(home, '.sapiom', 'analytics.json')).anonymous_id);
  });

  test('sends what is left at exit, and no key to a collector on another host', async () => {
    const collector = await Router.start();
    collector.intercept('POST /collect', reply(202));
    const env = { SAPIOM_ANALYTICS_ENDPOINT: `${collector.url}/collect` };
    const { call, client } = await startSapiom({ flags: ['--telemetry'], env });
    await call('sapiom_status');
    await client.close();
    expect(collector.requests.map(({ body }) => body.events[0].data.tool)).toEqual(['sapiom_status']);
    expect(JSON.stringify(collector.requests)).not.toContain(API_KEY);
  });
});
