import { z } from 'zod';
import { SapiomError } from '../errors.ts';
import { type Link, LinkApi, link, MANAGEMENT_CODE, Refusal, type Route } from './link-api.ts';

const SETTINGS = ['webhooksEnabled', 'visibility', 'dailySpendCapUsd', 'wakeRateLimitPerHour'] as const;
const list = z.object({ items: z.array(link) });

export interface Target {
  slug?: string;
  appLinkId?: string;
}

export type Settings = Partial<Pick<Link, (typeof SETTINGS)[number]>> & { confirmPublic?: boolean };

export async function listLinks(signal: AbortSignal): Promise<object> {
  const { items } = await manage(new LinkApi(signal), { method: 'GET' }, list);
  const links = items.map((item) => {
    const { id, slug, name, url, wakeStatus, bundleSha256, updatedAt } = item;
    const state = { wakeStatus, published: Boolean(bundleSha256), updatedAt };
    return { slug, name, url, appLinkId: id, ...settingsOf(item), webhookUrl: webhookOf(item), ...state };
  });
  return { summary: `${links.length} App Link${links.length === 1 ? '' : 's'}.`, count: links.length, links };
}

export async function changeLink(request: Target & Settings, signal: AbortSignal): Promise<object> {
  const api = new LinkApi(signal);
  const { slug, appLinkId, ...body } = request;
  const changed = SETTINGS.filter((name) => body[name] !== undefined);
  if (changed.length === 0) throw new SapiomError('NO_SETTINGS', `Give at least one of ${SETTINGS.join(', ')}.`);
  const { id } = await find(api, { slug, appLinkId });
  const now = await manage(api, { method: 'PATCH', id, body }, link, `Changing ${changed.join(', ')}`);
  const summary = `Changed ${changed.join(', ')} of ${now.url}.`;
  return {
    summary,
    url: now.url,
    appLinkId: id,
    slug: now.slug,
    changed,
    settings: settingsOf(now),
    webhookUrl: webhookOf(now),
  };
}

export async function deleteLink(
  { confirm, ...target }: Target & { confirm: boolean },
  signal: AbortSignal,
): Promise<object> {
  const api = new LinkApi(signal);
  if (!confirm) {
    throw new SapiomError('CONFIRM_REQUIRED', 'Nothing was deleted. Ask the user, then pass confirm: true.');
  }
  const { id, slug, url } = await find(api, target);
  await manage(api, { method: 'DELETE', id }, z.unknown(), 'Deleting a link');
  return { summary: `Deleted ${url}.`, appLinkId: id, slug, url };
}

async function find(api: LinkApi, { slug, appLinkId }: Target): Promise<Link> {
  if (!slug && !appLinkId) throw new SapiomError('TARGET_REQUIRED', 'Give the slug or the appLinkId of a link.');
  const found = appLinkId
    ? await manage(api, { method: 'GET', id: appLinkId }, link)
    : (await manage(api, { method: 'GET' }, list)).items.find((item) => item.slug === slug);
  if (!found) throw notFound(`There is no link "${slug}".`);
  if (slug && found.slug !== slug) {
    throw new SapiomError(
      'BAD_INPUT',
      `That appLinkId belongs to "${found.slug}", not "${slug}". Nothing was changed.`,
    );
  }
  return found;
}

async function manage<T>(api: LinkApi, route: Route, schema: z.ZodType<T>, what = 'Reading links'): Promise<T> {
  try {
    return await api.request(route, schema);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { step } = error.more;
    if (error.status === 404) throw notFound('There is no such link in this organisation.', step);
    if (error.status !== 403 || error.code === MANAGEMENT_CODE) throw error;
    const permission = route.method === 'GET' ? 'org.read' : 'org.write';
    throw new SapiomError('PERMISSION_REQUIRED', `${what} needs the permission ${permission}.`, { step });
  }
}

function notFound(message: string, step?: string): SapiomError {
  return new SapiomError('APP_LINK_NOT_FOUND', message, { step, hint: 'sapiom_dev_app_list shows the links.' });
}

function settingsOf(item: Link): object {
  return Object.fromEntries(SETTINGS.map((name) => [name, item[name]]));
}

function webhookOf({ webhooksEnabled, url }: Link): string | null {
  return webhooksEnabled ? `${url.replace(/\/$/, '')}/hook/` : null;
}
