import { createHash, randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Repositories } from './repositories.ts';
import { found, type Handler, type Router, type Rules, refusal, reply } from './router.ts';

const port = z.int().min(1).max(65535);
const creation = z.strictObject({
  name: z.string().min(1),
  port,
  tier: z.enum(['xs', 's', 'm', 'l', 'xl']).optional(),
  ttl: z.string().optional(),
});
const deployment = z.strictObject({
  source: z.strictObject({ kind: z.literal('git'), repo: z.string() }).optional(),
  build: z.string().optional(),
  start: z.string().min(1),
  port,
  env: z.record(z.string(), z.string()).optional(),
});
const completion = z.strictObject({ parts: z.array(z.strictObject({ partNumber: z.int(), etag: z.string() })) });

/** The sandbox and git services. Real ones have hosts of their own, and here the prefixes /blaxel and /forge. */
export function sandboxes(router: Router, repositories: Repositories) {
  const state = {
    services: { blaxel: `${router.url}/blaxel`, git: `${router.url}/forge` },
    /** What the next sandbox reports, one for each look. The last stays. */
    statuses: ['running'],
    boxes: new Map<string, { statuses: string[]; files: Record<string, Buffer> }>(),
    transfers: new Map<string, { path: string; parts: Map<string, Buffer> }>(),
  };
  const cloneUrls = new Map<string, string>();
  const on = (route: string, rules: Rules, handler: Handler) =>
    router.on(route, { key: 'x-sapiom-api-key', json: 'with a body', ...rules }, (call) => {
      if (!/^sapiom-tools\/\d/.test(String(call.headers['x-sapiom-client']))) throw new Error('No x-sapiom-client');
      return handler(call);
    });
  const running = (name: string) => {
    const box = found(state.boxes.get(name), 'Sandbox');
    if (box.statuses[0] !== 'running') throw refusal(409, 'The sandbox is not running');
    return box;
  };
  const BOX = '/blaxel/v1/sandboxes/:name';
  const TRANSFER = `${BOX}/filesystem/multipart/:id`;

  on('POST /blaxel/v1/sandboxes', { body: creation }, ({ body: { name } }) => {
    if (state.boxes.has(name)) throw refusal(409, 'The sandbox exists');
    state.boxes.set(name, { statuses: ['creating', ...state.statuses], files: {} });
    return reply(201, { name, workspaceRoot: '/blaxel' });
  });

  on(`GET ${BOX}`, {}, ({ params: { name } }) => {
    const { statuses } = found(state.boxes.get(name), 'Sandbox');
    if (statuses.length > 1) statuses.shift();
    const [status] = statuses;
    return { name, status, tier: 's', workspaceRoot: '/blaxel', ...(status === 'failed' && { error: 'No capacity' }) };
  });

  on(`POST ${BOX}/filesystem/multipart/initiate/*path`, { body: z.strictObject({}) }, ({ params: { name, path } }) => {
    running(name);
    const uploadId = randomUUID();
    state.transfers.set(uploadId, { path, parts: new Map() });
    return { uploadId, path };
  });

  on(
    `PUT ${TRANSFER}/part`,
    { json: 'unchecked', query: ['partNumber'] },
    async ({ params, query, headers, bytes }) => {
      const form = await new Response(bytes, {
        headers: { 'content-type': String(headers['content-type']) },
      }).formData();
      const part = Buffer.from(await (form.get('file') as Blob).arrayBuffer());
      const etag = createHash('md5').update(part).digest('hex');
      found(state.transfers.get(params.id), 'Upload').parts.set(`${query.partNumber} ${etag}`, part);
      return { partNumber: Number(query.partNumber), etag, size: part.length };
    },
  );

  on(`POST ${TRANSFER}/complete`, { body: completion }, ({ params: { name, id }, body }) => {
    const { path, parts } = found(state.transfers.get(id), 'Upload');
    const listed = completion.parse(body).parts;
    running(name).files[path] = Buffer.concat(
      listed.map(({ partNumber, etag }) => found(parts.get(`${partNumber} ${etag}`), 'Part')),
    );
    state.transfers.delete(id);
    return { message: 'Completed', path };
  });

  on(`DELETE ${TRANSFER}`, {}, ({ params }) => ({ aborted: state.transfers.delete(params.id) }));

  on(`PUT ${BOX}/filesystem/*path`, { body: z.strictObject({ content: z.string() }) }, ({ params, body }) => {
    running(params.name).files[params.path] = Buffer.from(body.content);
    return {};
  });

  on(`POST ${BOX}/preview/deploy`, { body: deployment }, ({ params: { name }, body }) => {
    running(name);
    if (body.source) found(cloneUrls.get(body.source.repo), 'Repository');
    return { url: `${router.url}/preview/${name}`, status: 'deployed', logs: `$ ${body.start}` };
  });

  on('GET /forge/v1/git/repositories/:slug', {}, ({ params: { slug } }) => {
    return { slug, cloneUrl: found(cloneUrls.get(slug), 'Repository'), status: 'active' };
  });

  on('POST /forge/v1/git/repositories', { body: z.strictObject({ slug: z.string().min(1) }) }, ({ body: { slug } }) => {
    if (cloneUrls.has(slug)) throw refusal(409, 'The repository exists');
    const cloneUrl = repositories.create(slug, ({ headers }) => headers['x-sapiom-git-token'] === router.apiKey);
    cloneUrls.set(slug, cloneUrl);
    return reply(201, { slug, cloneUrl });
  });

  return state;
}
