import { z } from 'zod';
import { signedInAccount } from '../account/environment.ts';
import { segment } from '../api.ts';
import { SapiomError } from '../errors.ts';
import { type Answer, exchange, messageOf } from '../http.ts';
import { recordOf } from '../json.ts';

const BASE = '/v1/app-links';
const UPLOAD_MS = 300_000;
export const MANAGEMENT_CODE = 'APP_LINK_MANAGEMENT_PERMISSION_REQUIRED';

const HINTS: Record<string, string> = {
  NOT_AUTHENTICATED: 'The key was refused. Call sapiom_logout, then sapiom_authenticate.',
  FORBIDDEN: 'Publishing needs the permission org.app_links.publish or org.write.',
  PUBLIC_CONFIRM_REQUIRED: 'Anyone could then open the app at your expense. Ask the user, then pass confirmPublic.',
  PUBLIC_SPEND_CAP_REQUIRED: 'A public link needs a dailySpendCapUsd.',
  [MANAGEMENT_CODE]: "Changing an existing link's exposure needs org.write. Publish without those settings.",
};

const text = z.string().nullable().catch(null);
export const link = z.object({
  id: z.string(),
  url: z.string(),
  slug: text,
  name: text,
  visibility: text,
  webhooksEnabled: z.boolean().catch(false),
  wakeRateLimitPerHour: z.number().nullable().catch(null),
  dailySpendCapUsd: z.union([z.string(), z.number()]).nullable().catch(null),
  wakeStatus: text,
  bundleSha256: text,
  updatedAt: text,
});

export type Link = z.output<typeof link>;

export interface Route {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  id?: string;
  action?: 'bundle' | 'publish';
  body?: object;
}

/** A refusal by the App Links service, with its status. */
export class Refusal extends SapiomError {
  readonly status: number;

  constructor(answer: Answer, step: string) {
    const { code: own, path } = recordOf(answer.body);
    const general = { 401: 'NOT_AUTHENTICATED', 403: 'FORBIDDEN' }[answer.status] ?? `HTTP_${answer.status}`;
    const code = typeof own === 'string' ? own : general;
    const file = code.startsWith('BUNDLE_') && typeof path === 'string' ? ` (${path})` : '';
    super(code, messageOf(answer) + file, { step, hint: HINTS[code] });
    this.status = answer.status;
  }
}

/** The App Links service, for one call of a tool. Throws `NOT_AUTHENTICATED` when signed out. */
export class LinkApi {
  readonly account = signedInAccount();

  constructor(private readonly signal: AbortSignal) {}

  async request<T>({ method, id, action, body }: Route, schema: z.ZodType<T>): Promise<T> {
    const pathWith = (id?: string): string => [BASE, id, action].filter(Boolean).join('/');
    const step = `${method} ${pathWith(id && '{id}')}`;
    const answer = await exchange(this.account.apiURL + pathWith(id && segment(id)), {
      method,
      headers: { 'x-api-key': this.account.credentials.apiKey, ...(body && { 'content-type': 'application/json' }) },
      body: body && JSON.stringify(body),
      signal: this.signal,
      deadlineMs: action && UPLOAD_MS,
    }).catch((error) => {
      throw error instanceof SapiomError ? new SapiomError(error.code, error.message, { ...error.more, step }) : error;
    });
    if (!answer.ok) throw new Refusal(answer, step);
    const parsed = schema.safeParse(answer.body);
    if (parsed.success) return parsed.data;
    throw new SapiomError('UNEXPECTED_RESPONSE', `The answer to ${step} is not what App Links sends.`, { step });
  }
}
