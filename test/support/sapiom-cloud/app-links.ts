import { createHash, randomUUID } from 'node:crypto';
import { z } from 'zod';
import { type Call, found, type Router, refusal, reply } from './router.ts';

const json = 'with a body';
const cap = z.string().regex(/^\d{1,10}(\.\d{1,2})?$/);
const exposure = { visibility: z.enum(['organization', 'public']).optional(), confirmPublic: z.boolean().optional() };
const upsert = z.strictObject({
  slug: z.string().regex(/^[a-z0-9][a-z0-9-]{0,62}$/),
  name: z.string().min(1).max(255),
  description: z.string().max(2000).optional(),
  ...exposure,
  dailySpendCapUsd: cap.optional(),
  env: z.record(z.string(), z.string()).optional(),
});
const patch = z.strictObject({
  ...exposure,
  webhooksEnabled: z.boolean().optional(),
  dailySpendCapUsd: cap.nullable().optional(),
  wakeRateLimitPerHour: z.int().min(1).optional(),
});
const bundle = z.strictObject({
  files: z.record(z.string(), z.string()),
  start: z.string().min(1),
  port: z.int().min(1).max(65535),
  build: z.string().optional(),
});

type Link = { id: string; slug: string; url: string; visibility: string } & Record<string, unknown>;

export function appLinks(router: Router) {
  const state = {
    links: new Map<string, Link>(),
    /** Of the key. `org.write` implies publishing. */
    permissions: ['org.read', 'org.write'],
  };
  const envKeys = new Map<string, string[]>();
  const staged = new Map<string, string>();
  const may = (permission: string) => state.permissions.includes(permission);
  const need = (...any: string[]) => {
    if (!any.some(may)) throw refusal(403, 'Forbidden resource');
  };
  const needPublishing = () => need('org.app_links.publish', 'org.write');
  const linkOf = ({ params }: Call) => {
    const link = state.links.get(params.id);
    if (!link) throw refusal(404, 'App link not found', { code: 'APP_LINK_NOT_FOUND' });
    return link;
  };
  const store = (link: Link, { confirmPublic, ...changes }: Record<string, unknown>) => {
    const next: Link = { ...link, ...changes, updatedAt: new Date().toISOString() };
    if (next.visibility === 'public' && link.visibility !== 'public' && confirmPublic !== true) {
      throw refusal(400, 'A public link must be confirmed', { code: 'PUBLIC_CONFIRM_REQUIRED' });
    }
    if (next.visibility === 'public' && !next.dailySpendCapUsd) {
      throw refusal(400, 'A public link needs a cap', { code: 'PUBLIC_SPEND_CAP_REQUIRED' });
    }
    state.links.set(next.id, next);
    return next;
  };

  router.on('POST /v1/app-links', { json, body: upsert }, ({ body: { env = {}, ...fields } }) => {
    needPublishing();
    const existing = [...state.links.values()].find(({ slug }) => slug === fields.slug);
    const exposes = ['visibility', 'dailySpendCapUsd'].some((key) => key in fields && fields[key] !== existing?.[key]);
    if (existing && exposes && !may('org.write')) {
      throw refusal(403, 'Cannot manage this link', { code: 'APP_LINK_MANAGEMENT_PERMISSION_REQUIRED' });
    }
    const { slug } = fields;
    const fresh = { id: randomUUID(), slug, url: `${router.url}/apps/acme/${slug}`, visibility: 'organization' };
    const link = store(existing ?? fresh, fields);
    envKeys.set(link.id, Object.keys(env));
    return reply(201, link);
  });

  router.on('PUT /v1/app-links/:id/bundle', { json, body: bundle }, (call) => {
    needPublishing();
    const { id } = linkOf(call);
    const { files, ...commands } = call.body;
    const text = JSON.stringify({ files });
    const [bytes, maxBytes] = [Buffer.byteLength(text), 10_485_760];
    if (bytes > maxBytes) throw refusal(400, 'Bundle too large', { code: 'BUNDLE_TOO_LARGE', bytes, maxBytes });
    const bundleSha256 = createHash('sha256').update(text).digest('hex');
    staged.set(id, bundleSha256);
    const fileCount = Object.keys(files).length;
    return { bundleSha256, manifest: { ...commands, envKeys: envKeys.get(id), fileCount, bytes } };
  });

  router.on('POST /v1/app-links/:id/publish', { json, body: z.strictObject({}) }, (call) => {
    needPublishing();
    const link = linkOf(call);
    return reply(201, store(link, { bundleSha256: found(staged.get(link.id), 'Bundle') }));
  });

  router.on('GET /v1/app-links', { json }, () => {
    need('org.read');
    return { items: [...state.links.values()] };
  });

  router.on('GET /v1/app-links/:id', { json }, (call) => {
    need('org.read');
    return linkOf(call);
  });

  router.on('PATCH /v1/app-links/:id', { json, body: patch }, (call) => {
    need('org.write');
    return store(linkOf(call), call.body);
  });

  router.on('DELETE /v1/app-links/:id', { json }, (call) => {
    need('org.write');
    state.links.delete(linkOf(call).id);
    return reply(204);
  });

  return state;
}
