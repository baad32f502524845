import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { refusal, reply } from '../../support/sapiom-cloud/index.ts';
import { app, appWithSecrets, PNG, startApps } from './support.ts';

const [PUBLISH, LIST, SETTINGS, DELETE] = ['publish', 'list', 'settings', 'delete'].map(
  (name) => `sapiom_dev_app_${name}`,
);
const SHOP = { slug: 'shop', name: 'Shop' };
const PUBLIC = { visibility: 'public', confirmPublic: true, dailySpendCapUsd: '2.50' };

async function withShop(fields = {}) {
  const server = await startApps();
  const { appLinkId, url } = await server.ok(PUBLISH, { dir: app(), ...SHOP, ...fields });
  server.cloud.take();
  return { ...server, appLinkId, url, path: `/v1/app-links/${appLinkId}` };
}

describe('publish', () => {
  test('sends the link, its text files and no secret, then activates them', async () => {
    const { ok, cloud } = await startApps();
    const files = { 'server.js': 'serve()', 'public/ü.html': '\uFEFF<p>€\r\n', 'data/sapiom.json': '{}' };
    const resource = { source: { kind: 'git', slug: 'a' }, build: 'make', tier: 'l', ttl: '1h', env: { TOKEN: 'b' } };
    const { dir, withheld } = appWithSecrets(files, resource);
    const result = await ok(PUBLISH, { dir, ...SHOP, resource: 'web', description: 'Sells' });
    const [link] = cloud.appLinks.links.values();
    const commands = { start: 'node server.js', port: 3000, build: 'make' };
    expect(result).toEqual({
      summary: expect.stringContaining(link.url),
      url: link.url,
      appLinkId: link.id,
      bundleSha256: link.bundleSha256,
      manifest: { ...commands, envKeys: ['TOKEN'], fileCount: 3, bytes: expect.any(Number) },
      withheld,
    });
    expect(cloud.take()).toEqual([
      ['POST /v1/app-links', { ...SHOP, description: 'Sells', env: { TOKEN: 'b' } }],
      [`PUT /v1/app-links/${link.id}/bundle`, { files, ...commands }],
      [`POST /v1/app-links/${link.id}/publish`, {}],
    ]);
  });

  test('again, it keeps the link and its exposure, and tells when another bundle won', async () => {
    const { ok, cloud, appLinkId, url } = await withShop(PUBLIC);
    expect(await ok(PUBLISH, { dir: app(), ...SHOP })).toMatchObject({ appLinkId });
    expect(cloud.appLinks.links.get(appLinkId)?.visibility).toBe('public');

    cloud.intercept('POST /v1/app-links/:id/publish', reply(201));
    expect(await ok(PUBLISH, { dir: app(), ...SHOP })).not.toHaveProperty('warning');
    cloud.intercept('POST /v1/app-links/:id/publish', reply(201, { id: appLinkId, url, bundleSha256: 'other' }));
    const raced = await ok(PUBLISH, { dir: app(), ...SHOP });
    expect(raced).toMatchObject({ bundleSha256: 'other', warning: expect.stringContaining('other') });
  });

  test('local faults come before any request, and the size limit is exact', async () => {
    const { ok, error, call, cloud } = await startApps();
    const room = 10_485_760 - '{"files":{"a":""}}'.length;
    const failure = (dir: string) => error(PUBLISH, { dir, ...SHOP });
    expect(await failure(app({ 'img/logo.png': PNG }))).toMatchObject({
      code: 'BUNDLE_BINARY_FILE',
      step: 'collect',
      message: expect.stringContaining('img/logo.png'),
    });
    for (const size of [room + 1, 2 * room]) {
      expect(await failure(app({ a: 'a'.repeat(size) }))).toMatchObject({ code: 'BUNDLE_TOO_LARGE', step: 'collect' });
    }
    expect((await failure(app({}))).code).toBe('BUNDLE_INVALID');
    expect((await failure(app({}, { source: { kind: 'upload', path: 'none' } }))).code).toBe('NO_SOURCE_DIR');
    expect((await error(PUBLISH, { dir: app(), ...SHOP, resource: 'other' })).code).toBe('NO_SANDBOX');
    for (const [field, value] of Object.entries({ slug: 'Shop', name: '', dailySpendCapUsd: '1.234' })) {
      expect((await call(PUBLISH, { dir: app(), ...SHOP, [field]: value })).text).toContain(`at ${field}`);
    }
    expect(cloud.take()).toEqual([]);
    expect((await ok(PUBLISH, { dir: app({ a: 'a'.repeat(room) }), ...SHOP })).manifest.bytes).toBe(10_485_760);
  });

  test("the service's refusals keep their codes and name the step", async () => {
    const { error, cloud, url } = await withShop();
    const failure = (fields = {}) => error(PUBLISH, { dir: app(), ...SHOP, ...fields });
    const step = 'POST /v1/app-links';
    expect(await failure({ visibility: 'public' })).toMatchObject({ code: 'PUBLIC_CONFIRM_REQUIRED', step });
    expect((await failure({ visibility: 'public', confirmPublic: true })).code).toBe('PUBLIC_SPEND_CAP_REQUIRED');

    cloud.intercept('PUT /v1/app-links/:id/bundle', refusal(503, 'Down.'));
    expect(await failure()).toEqual({
      code: 'HTTP_503',
      step: 'PUT /v1/app-links/{id}/bundle',
      message: `Down. The link ${url} exists without the new bundle.`,
    });
    cloud.intercept('POST /v1/app-links/:id/publish', ({ response }) => response.destroy() && undefined);
    expect(await failure()).toMatchObject({ code: 'NETWORK', message: expect.stringContaining('may not have') });
    cloud.intercept(step, reply(201, { id: 7 }));
    expect((await failure()).code).toBe('UNEXPECTED_RESPONSE');

    cloud.appLinks.permissions = ['org.app_links.publish'];
    expect((await failure(PUBLIC)).code).toBe('APP_LINK_MANAGEMENT_PERMISSION_REQUIRED');
    cloud.appLinks.permissions = [];
    expect((await failure()).code).toBe('FORBIDDEN');
    cloud.apiKey = 'another';
    expect((await failure()).code).toBe('NOT_AUTHENTICATED');
  });
});

test('list, settings and delete', async () => {
  const { ok, cloud, appLinkId, url, path } = await withShop();
  const unset = { webhooksEnabled: false, dailySpendCapUsd: null, wakeRateLimitPerHour: null };
  const row = { ...SHOP, url, appLinkId, visibility: 'organization', ...unset, webhookUrl: null, wakeStatus: null };
  expect(await ok(LIST)).toEqual({
    summary: '1 App Link.',
    count: 1,
    links: [{ ...row, published: true, updatedAt: expect.any(String) }],
  });
  expect(cloud.take()).toEqual(['GET /v1/app-links']);

  const changes = { wakeRateLimitPerHour: 5, ...PUBLIC, webhooksEnabled: true };
  expect(await ok(SETTINGS, { slug: 'shop', ...changes })).toEqual({
    summary: expect.any(String),
    url,
    appLinkId,
    slug: 'shop',
    changed: ['webhooksEnabled', 'visibility', 'dailySpendCapUsd', 'wakeRateLimitPerHour'],
    settings: { webhooksEnabled: true, visibility: 'public', dailySpendCapUsd: '2.50', wakeRateLimitPerHour: 5 },
    webhookUrl: `${url}/hook/`,
  });
  expect(cloud.take()).toEqual(['GET /v1/app-links', [`PATCH ${path}`, changes]]);

  const closing = { visibility: 'organization', dailySpendCapUsd: null, webhooksEnabled: false };
  expect(await ok(SETTINGS, { appLinkId, ...closing })).toMatchObject({ settings: closing, webhookUrl: null });
  expect(cloud.take()).toEqual([`GET ${path}`, [`PATCH ${path}`, closing]]);

  const deleted = await ok(DELETE, { slug: 'shop', confirm: true });
  expect(deleted).toEqual({ summary: expect.any(String), appLinkId, slug: 'shop', url });
  expect(cloud.take()).toEqual(['GET /v1/app-links', `DELETE ${path}`]);
  expect(await ok(LIST)).toMatchObject({ count: 0, links: [] });
});

test('failures of list, settings and delete', async () => {
  const { error, cloud, appLinkId } = await withShop(PUBLIC);
  const code = async (name: string, args = {}) => (await error(name, args)).code;
  const change = { webhooksEnabled: true };
  expect(await code(SETTINGS, { confirmPublic: true })).toBe('NO_SETTINGS');
  expect(await code(SETTINGS, change)).toBe('TARGET_REQUIRED');
  expect(await code(DELETE, { confirm: false })).toBe('CONFIRM_REQUIRED');
  expect(await code(DELETE, { confirm: true })).toBe('TARGET_REQUIRED');
  expect(cloud.take()).toEqual([]);

  expect(await code(SETTINGS, { slug: 'none', ...change })).toBe('APP_LINK_NOT_FOUND');
  expect(await code(DELETE, { appLinkId: randomUUID(), confirm: true })).toBe('APP_LINK_NOT_FOUND');
  expect(await code(DELETE, { appLinkId, slug: 'other', confirm: true })).toBe('BAD_INPUT');
  expect(await code(SETTINGS, { appLinkId, dailySpendCapUsd: null })).toBe('PUBLIC_SPEND_CAP_REQUIRED');
  cloud.intercept('GET /v1/app-links', reply(200, []));
  expect(await code(LIST)).toBe('UNEXPECTED_RESPONSE');

  cloud.appLinks.permissions = ['org.read'];
  expect(await error(SETTINGS, { appLinkId, ...change })).toMatchObject({
    code: 'PERMISSION_REQUIRED',
    message: 'Changing webhooksEnabled needs the permission org.write.',
  });
  expect(await code(DELETE, { appLinkId, confirm: true })).toBe('PERMISSION_REQUIRED');
  cloud.appLinks.permissions = [];
  expect((await error(LIST)).message).toContain('org.read');
  expect(cloud.appLinks.links.size).toBe(1);
});
