import { randomBytes } from 'node:crypto';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { ANSWERED, API_KEY, git, refusal, reply, startCloud, writeFiles } from '../../support/sapiom-cloud/index.ts';
import { scratchFolder } from '../../support/server.ts';
import { app, appWithSecrets, PNG, PRIVATE_KEY, startApps, WEB } from './support.ts';

const [CONFIGURE, CHECK, PREVIEW] = ['configure', 'check', 'preview'].map((name) => `sapiom_dev_sandbox_${name}`);
const BOX = '/blaxel/v1/sandboxes/web';
const { type, ...FIELDS } = WEB;
const withSettings = (settings: unknown) => writeFiles(scratchFolder(), { 'sapiom.json': JSON.stringify(settings) });
const settingsIn = (dir: string) => readFileSync(join(dir, 'sapiom.json'), 'utf8');

describe('configure and check, signed out', () => {
  test('one resource is replaced and all else kept', async () => {
    const { ok, folder, cloud } = await startApps({ signedIn: false });
    expect(await ok(CHECK)).toEqual({ ok: true, sandboxes: [], issues: [] });
    const others = { definitionId: '7', extra: [1] };
    const db = { type: 'database' };
    writeFiles(folder, { 'sapiom.json': JSON.stringify({ ...others, resources: { db, web: { ...WEB, ttl: '1h' } } }) });

    const fields = { source: { kind: 'git', slug: 'site' }, start: 'npm start', port: 80, tier: 'm', env: { A: 'b' } };
    expect(await ok(CONFIGURE, { name: 'web', ...fields })).toEqual({ name: 'web', ...fields });
    const written = { ...others, resources: { db, web: { type, ...fields } }, version: 1 };
    expect(settingsIn(folder)).toBe(`${JSON.stringify(written, null, 2)}\n`);
    expect(await ok(CHECK, { dir: folder })).toEqual({ ok: true, sandboxes: ['web'], issues: [] });
    expect(cloud.take()).toEqual([]);
  });

  test('bad input and bad files are named, and nothing is written', async () => {
    const { ok, error } = await startApps({ signedIn: false });
    const dir = withSettings({
      resources: { db: { type: 'database' }, good: WEB, bad: { ...WEB, port: 0, start: '' } },
    });
    const before = settingsIn(dir);
    expect(await ok(CHECK, { dir })).toEqual({
      ok: false,
      sandboxes: ['good'],
      issues: [expect.stringMatching(/^resources\.bad\.start: /), expect.stringMatching(/^resources\.bad\.port: /)],
    });
    const faults = [
      [{ port: 65536 }, 'resources.web.port'],
      [{ source: { kind: 'git' } }, 'resources.web.source.slug'],
      [{ source: { kind: 'upload', dir: 'site' } }, '"dir"'],
      [{ env: { A: 1 } }, 'resources.web.env.A'],
      [{ name: 'db' }, 'another type'],
    ] as const;
    for (const [fault, words] of faults) {
      const failure = await error(CONFIGURE, { dir, name: 'web', ...FIELDS, ...fault });
      expect(failure).toEqual({ code: 'INVALID_SANDBOX', message: expect.stringContaining(words) });
    }
    expect(settingsIn(dir)).toBe(before);

    const files = {
      '{"version":2}': 'UNSUPPORTED_CONFIG_VERSION',
      '{': 'BAD_CONFIG',
      '{"resources":[]}': 'BAD_CONFIG',
    };
    for (const [text, code] of Object.entries(files)) {
      writeFiles(dir, { 'sapiom.json': text });
      expect((await error(CHECK, { dir })).code).toBe(code);
      expect((await error(CONFIGURE, { dir, name: 'web', ...FIELDS })).code).toBe(code);
      expect(settingsIn(dir)).toBe(text);
    }
    const ansi = Buffer.from('{"owner":"Müller"}', 'latin1');
    writeFiles(dir, { 'sapiom.json': ansi });
    expect((await error(CONFIGURE, { dir, name: 'web', ...FIELDS })).message).toContain('not UTF-8');
    expect(readFileSync(join(dir, 'sapiom.json'))).toEqual(ansi);
    expect((await error(CHECK, { dir: join(dir, 'none') })).code).toBe('NOT_A_DIRECTORY');
    expect((await error(PREVIEW, { dir })).code).toBe('NOT_AUTHENTICATED');
  });
});

describe('preview', () => {
  test('creates the sandbox, uploads and deploys, and later reuses it', async () => {
    const { ok, call, cloud } = await startApps();
    const resource = {
      source: { kind: 'upload', path: 'site' },
      build: 'make',
      tier: 'xs',
      ttl: '1h',
      env: { A: 'b' },
    };
    const dir = app({ 'site/a b/ü#.js': 'serve()', 'outside.js': '' }, resource);
    expect(await ok(PREVIEW, { dir })).toEqual({
      name: 'web',
      url: `${cloud.url}/preview/web`,
      status: 'deployed',
      logs: '$ node server.js',
      note: expect.stringContaining('ttl'),
    });
    const rest = [
      `GET ${BOX}`,
      [`PUT ${BOX}/filesystem/a%20b/%C3%BC%23.js`, { content: 'serve()' }],
      [`POST ${BOX}/preview/deploy`, { build: 'make', start: 'node server.js', port: 3000, env: { A: 'b' } }],
    ];
    const creation = ['POST /blaxel/v1/sandboxes', { name: 'web', port: 3000, tier: 'xs', ttl: '1h' }];
    expect(cloud.take()).toEqual([`GET ${BOX}`, creation, ...rest]);

    const onprogress = vi.fn();
    await call(PREVIEW, { dir, name: 'web' }, { onprogress });
    expect(cloud.take()).toEqual([`GET ${BOX}`, ...rest]);
    expect(onprogress).toHaveBeenCalledWith(expect.objectContaining({ progress: 1, total: 3 }));
  });

  test('every byte arrives, and no secret does', async () => {
    const { ok, cloud } = await startApps();
    const files = {
      'logo.png': PNG,
      'latin1.txt': Buffer.from('Müller', 'latin1'),
      'marked.csv': Buffer.from('\uFEFFa;b\r\n'),
      'secrets/index.js': Buffer.from('export {};'),
      'empty.txt': Buffer.alloc(0),
      'film.bin': randomBytes(5 * 2 ** 20 + 1),
      'authority.pem': Buffer.from('-----BEGIN CERTIFICATE-----\n'),
    };
    const { dir, withheld } = appWithSecrets(files);
    expect((await ok(PREVIEW, { dir })).withheld).toEqual(withheld);
    const inHex = (all: Record<string, Buffer> = {}) =>
      Object.fromEntries(Object.entries(all).map(([path, bytes]) => [path, bytes.toString('hex')]));
    expect(inHex(cloud.sandboxes.boxes.get('web')?.files)).toEqual(inHex(files));
  });

  test('a git source is pushed byte for byte, without secrets or ignored files', async () => {
    const { ok, cloud, home } = await startApps();
    writeFiles(home, { '.gitconfig': '[core]\nautocrlf = true\n[commit]\ngpgSign = true\n' });
    const files = { '.gitignore': '*.log\nout/', '.nvmrc': '20', 'a.txt': 'a\r\nb', 'lib/.gitignore': '!kept.log' };
    const otherCase = process.platform === 'linux' && { 'lib/Out/page.js': 'git tells it from out' };
    const pushed = { ...files, 'lib/kept.log': 'kept', 'logo.png': PNG, ...otherCase };
    const source = { kind: 'git', slug: 'site' };
    const left = { 'lib/other.log': '', 'out/a.js': '', '.vitepress/config.js': '' };
    const { dir, withheld: secrets } = appWithSecrets({ ...pushed, ...left }, { source });
    const withheld = [...secrets, '.env', '.env.local', '.npmrc', '.vitepress', 'lib/.aws'].sort();
    expect(await ok(PREVIEW, { dir })).toMatchObject({ status: 'deployed', withheld });
    expect(cloud.repositories.files('site')).toEqual({ ...pushed, 'logo.png': expect.any(String) });
    const stored = git(cloud.repositories.pathOf('site'), 'rev-parse', 'main:logo.png');
    expect(stored).toBe(git(home, 'hash-object', '--no-filters', join(dir, 'logo.png')));
    expect(cloud.take().filter((request) => !String(request).includes(' /git/'))).toEqual([
      'GET /forge/v1/git/repositories/site',
      ['POST /forge/v1/git/repositories', { slug: 'site' }],
      `GET ${BOX}`,
      ['POST /blaxel/v1/sandboxes', { name: 'web', port: 3000 }],
      `GET ${BOX}`,
      [`POST ${BOX}/preview/deploy`, { source: { kind: 'git', repo: 'site' }, start: 'node server.js', port: 3000 }],
    ]);

    await ok(PREVIEW, { dir: app({ 'new.js': 'new' }, { source }) });
    expect(cloud.repositories.files('site')).toEqual({ 'new.js': 'new' });
  });

  test('a push that is sent elsewhere fails, and the key stays', async () => {
    const { error, cloud } = await startApps();
    const other = await startCloud();
    const location = `${other.url}/git/site/info/refs?service=git-receive-pack`;
    cloud.intercept('GET /git/site/*rest', reply(302, '', { location }));
    const failure = await error(PREVIEW, { dir: app(undefined, { source: { kind: 'git', slug: 'site' } }) });
    expect(failure.code).toBe('GIT_PUSH_FAILED');
    expect(JSON.stringify(failure)).not.toContain(API_KEY);
    expect(other.take()).toEqual([]);
  });

  test('local faults come before any request', async () => {
    const { error, cloud } = await startApps();
    const from = (path: string) => ({ source: { kind: 'upload', path } });
    const linked = app(undefined, from('site'));
    symlinkSync(app(), join(linked, 'site'), 'junction');
    const faults: [string, object][] = [
      ['NO_SANDBOX', { dir: scratchFolder() }],
      ['NO_SANDBOX', { dir: app(), name: 'toString' }],
      ['AMBIGUOUS_SANDBOX', { dir: withSettings({ resources: { a: WEB, b: WEB } }) }],
      ['INVALID_SANDBOX', { dir: withSettings({ resources: { a: WEB, b: { type } } }), name: 'a' }],
      ['NO_SOURCE_DIR', { dir: app(undefined, from('none')) }],
      ['NO_SOURCE_DIR', { dir: app(undefined, from(app())) }],
      ['NO_SOURCE_DIR', { dir: linked }],
      ['BUNDLE_INVALID', { dir: app({ '.env': 'A=b' }) }],
      ['BUNDLE_SECRET', { dir: app({ 'server.js': `const key = '${API_KEY}';` }) }],
      ['BUNDLE_SECRET', { dir: app({ 'notes.txt': Buffer.from(`\uFEFF${API_KEY}\r\n`, 'utf16le') }) }],
      ['BUNDLE_SECRET', { dir: app({ 'project-1234.json': JSON.stringify({ private_key: PRIVATE_KEY }) }) }],
    ];
    for (const [code, args] of faults) expect((await error(PREVIEW, args)).code).toBe(code);
    expect(cloud.take()).toEqual([]);
  });

  test("a file with another environment's key stops a preview and a publication", async () => {
    const { error, cloud, credentialsFile } = await startApps();
    const stored = JSON.parse(readFileSync(credentialsFile, 'utf8'));
    stored.environments.other = { credentials: { apiKey: 'key-of-another' } };
    writeFileSync(credentialsFile, JSON.stringify(stored));
    const dir = app({ 'config.js': `const key = 'key-of-another';` });
    const refused = { code: 'BUNDLE_SECRET', message: expect.stringContaining('config.js') };
    expect(await error(PREVIEW, { dir })).toMatchObject(refused);
    expect(await error('sapiom_dev_app_publish', { dir, slug: 'a', name: 'A' })).toMatchObject(refused);
    expect(cloud.take()).toEqual([]);
  });

  test("a resource's env may hold this environment's key, and not another's", async () => {
    const { ok, error, cloud, credentialsFile } = await startApps();
    const file = JSON.parse(readFileSync(credentialsFile, 'utf8'));
    file.environments.production = { credentials: { apiKey: 'sk_live_1' } };
    writeFileSync(credentialsFile, JSON.stringify(file));
    const dir = app(undefined, { env: { SAPIOM_API_KEY: 'sk_live_1' } });
    expect((await error(PREVIEW, { dir })).code).toBe('BUNDLE_SECRET');
    expect((await error('sapiom_dev_app_publish', { dir, slug: 'a', name: 'A' })).code).toBe('BUNDLE_SECRET');
    expect(cloud.take()).toEqual([]);
    expect((await ok(PREVIEW, { dir: app(undefined, { env: { SAPIOM_API_KEY: API_KEY } }) })).status).toBe('deployed');
  });

  test('failures of the sandbox, an upload and the build', async () => {
    const { ok, error, cloud } = await startApps();
    const dir = app({ 'logo.png': PNG });
    cloud.intercept('POST /blaxel/v1/sandboxes', refusal(402, 'No credit'));
    expect(await error(PREVIEW, { dir })).toEqual({
      code: 'UNEXPECTED',
      message: expect.stringMatching(/402.*No credit/),
    });

    cloud.sandboxes.statuses = ['starting', 'failed'];
    expect(await error(PREVIEW, { dir })).toMatchObject({ code: 'SANDBOX_FAILED', hint: 'No capacity' });

    cloud.sandboxes.boxes.clear();
    cloud.sandboxes.statuses = ['running'];
    cloud.intercept(`PUT ${BOX}/filesystem/multipart/:id/part`, refusal(500, 'Disk full'));
    expect((await error(PREVIEW, { dir })).message).toContain('Disk full');
    expect(cloud.sandboxes.transfers.size).toBe(0);
    expect(cloud.take().join()).not.toContain('deploy');

    cloud.intercept(`POST ${BOX}/preview/deploy`, reply(200, { url: null, status: 'failed', logs: 'exit 1' }));
    expect(await ok(PREVIEW, { dir })).toMatchObject({ url: null, status: 'failed', logs: 'exit 1' });
  });

  test('cancelling ends the request that is under way', async () => {
    const { call, cloud } = await startApps();
    const cancel = new AbortController();
    const closed = new Promise((resolve) => {
      cloud.intercept(`PUT ${BOX}/filesystem/*path`, ({ response }) => {
        response.on('close', resolve);
        cancel.abort();
        return ANSWERED;
      });
    });
    await expect(call(PREVIEW, { dir: app() }, { signal: cancel.signal })).rejects.toThrow();
    await closed;
    expect(cloud.take().join()).not.toContain('deploy');
  });

  test('a variable names the host in place of the credentials file', async () => {
    const other = await startCloud();
    const { ok, cloud } = await startApps({ env: { SAPIOM_SANDBOX_URL: `${other.sandboxes.services.blaxel}/` } });
    expect((await ok(PREVIEW, { dir: app() })).url).toBe(`${other.url}/preview/web`);
    expect(cloud.take()).toEqual([]);
  });
});
