import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { git, type Repositories } from './repositories.ts';
import { type Call, found, type Router, refusal, reply } from './router.ts';

export interface Definition {
  id: string;
  name: string;
  slug: string;
  /** The files of its last ready build. */
  deployed?: { buildRunId: string; files: Record<string, string> };
}

const EMPTY = { body: z.strictObject({}) };
export const TOKEN_EXPIRY = '2030-01-01T00:00:00.000Z';

/** Agents and their repositories: definitions, pushes, builds, templates, forks and clones. */
export function definitions(router: Router, repositories: Repositories) {
  const all: Definition[] = [];
  const forks = new Set<string>();
  const builds = new Map<string, { definition: Definition; statuses: string[] }>();
  const tokens = new Map<string, string>();
  const state = {
    all,
    /** Files by template id. */
    templates: new Map<string, Record<string, string>>(),
    /** What a new build reports, one status a poll. The last one stays. */
    buildStatuses: ['ready'],
    buildError: undefined as object | undefined,
    /** How many of the next tokens are handed out expired. */
    staleTokens: 0,
    tokens,
    add(name: string, slug = name.toLowerCase().replace(/\W+/g, '-')) {
      const definition: Definition = { id: String(101 + all.length), name, slug };
      all.push(definition);
      create(`agent-${definition.id}`);
      return definition;
    },
    byId: (id: string) =>
      found(
        all.find((each) => each.id === id),
        'Definition',
      ),
    bySlug: (slug: string) =>
      found(
        all.find((each) => each.slug === slug),
        'Definition',
      ),
  };
  const listed = ({ id, name, slug }: Definition) => ({ id, name, slug });
  const tokenOf = ({ headers }: Call) => atob(headers.authorization?.slice('Basic '.length) ?? '').split(':')[1] ?? '';
  const create = (repository: string) =>
    repositories.create(repository, (call) => tokens.get(tokenOf(call)) === repository);
  const urlOf = (repository: string, scheme: string) => {
    const token = `tok-${randomUUID()}`;
    tokens.set(token, state.staleTokens-- > 0 ? 'expired' : repository);
    return `${scheme}://x-access-token:${token}@${new URL(router.url).host}/git/${repository}`;
  };
  // The fake has no certificate. CLONE_OVER_HTTP sends git to the same port without one.
  const grant = (repository: string) =>
    reply(201, {
      repoFullName: `acme/${repository}`,
      defaultBranch: 'main',
      cloneUrl: urlOf(repository, 'https'),
      expiresAt: TOKEN_EXPIRY,
    });

  router.on('GET /v1/workflows/definitions', {}, () => all.map(listed));
  router.on('POST /v1/workflows/definitions', { body: z.strictObject({ name: z.string().min(1) }) }, ({ body }) =>
    reply(201, listed(state.add(body.name))),
  );
  router.on('POST /v1/workflows/definitions/:id/push-credentials', EMPTY, ({ params }) =>
    reply(201, { pushUrl: urlOf(`agent-${state.byId(params.id).id}`, 'http') }),
  );
  router.on('POST /v1/workflows/definitions/:id/builds', EMPTY, ({ params }) => {
    const definition = state.byId(params.id);
    if (!git(repositories.pathOf(`agent-${definition.id}`), 'branch')) throw refusal(409, 'Nothing was pushed');
    const buildRunId = String(501 + builds.size);
    builds.set(buildRunId, { definition, statuses: [...state.buildStatuses] });
    return reply(201, { buildRunId, status: 'queued' });
  });
  router.on('GET /v1/workflows/definitions/:id/builds/:buildRunId', {}, ({ params: { id, buildRunId } }) => {
    const build = builds.get(buildRunId);
    const { definition, statuses } = found(build?.definition.id === id ? build : undefined, 'Build');
    const status = statuses.length > 1 ? statuses.shift() : statuses[0];
    const repository = `agent-${id}`;
    const newest = git(
      repositories.pathOf(repository),
      'for-each-ref',
      '--count=1',
      '--sort=-committerdate',
      '--format=%(refname)',
    );
    if (status === 'ready') definition.deployed = { buildRunId, files: repositories.files(repository, newest) };
    return { id: buildRunId, status, error: status === 'failed' ? state.buildError : undefined };
  });

  router.on('POST /v1/workflows/templates/:templateId/fork', EMPTY, ({ params: { templateId } }) => {
    const files = found(state.templates.get(templateId), 'Template');
    const id = `fork-${forks.size + 1}`;
    forks.add(id);
    create(id);
    repositories.seed(id, files);
    return reply(201, { id, templateId, repoFullName: `acme/${id}`, defaultBranch: 'main' });
  });
  router.on('POST /v1/workflows/forks/:id/clone-token', EMPTY, ({ params: { id } }) =>
    grant(found(forks.has(id) ? id : undefined, 'Fork')),
  );
  router.on('POST /v1/workflows/definitions/:id/clone-token', EMPTY, ({ params }) =>
    grant(`agent-${state.byId(params.id).id}`),
  );
  return state;
}

export type Definitions = ReturnType<typeof definitions>;

/** For the .gitconfig of the server's home folder. */
export const CLONE_OVER_HTTP = '[url "http://x-access-token:"]\n\tinsteadOf = https://x-access-token:\n';
