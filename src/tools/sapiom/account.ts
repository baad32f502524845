import { z } from 'zod';
import { type Credentials, environment } from '../../sapiom/account/environment.ts';
import { sendFeedback } from '../../sapiom/account/feedback.ts';
import { Api } from '../../sapiom/api.ts';
import { SapiomError } from '../../sapiom/errors.ts';
import { type Context, type Reply, type Tool, tool } from '../tool.ts';
import { sapiom } from './define.ts';

/** Open to every profile, or one that may only look could not sign in to do so. Failures are prose too. */
function accountTool(
  { name, description, readOnlyHint }: { name: string; description: string; readOnlyHint: boolean },
  answer: (context: Context) => Promise<string>,
): Tool {
  const failure = (error: unknown): Reply => {
    if (!(error instanceof SapiomError)) throw error;
    return { text: [`${name} failed.`, error.message, error.more.hint].filter(Boolean).join(' '), isError: true };
  };
  return tool({
    name,
    description,
    toolsets: ['sapiom'],
    access: 'read',
    annotations: { readOnlyHint },
    input: z.object({}),
    run: (_, context) => answer(context).then((text) => ({ text }), failure),
  });
}

function identity(name: string, { organizationName, tenantId }: Credentials): string {
  return `Sapiom (${name}) as ${organizationName ?? 'an unnamed organization'}, tenant ${tenantId ?? 'unknown'}`;
}

export const ACCOUNT_TOOLS: Tool[] = [
  accountTool(
    { name: 'sapiom_authenticate', description: 'Sign in to Sapiom in the browser.', readOnlyHint: false },
    async ({ work }) => {
      const current = environment();
      const { name, credentials } = current;
      if (credentials) return `Already authenticated to ${identity(name, credentials)}. To change, call sapiom_logout.`;
      const { logIn } = await import('../../sapiom/account/login.ts');
      return `Authenticated to ${identity(name, await logIn(current, work))}.`;
    },
  ),
  accountTool({ name: 'sapiom_status', description: 'Who is signed in to Sapiom.', readOnlyHint: true }, async () => {
    const { name, credentials } = environment();
    if (credentials) return `Authenticated to ${identity(name, credentials)}.`;
    return `Not authenticated to Sapiom (${name}). Call sapiom_authenticate to sign in.`;
  }),
  accountTool({ name: 'sapiom_logout', description: 'Forget the Sapiom key.', readOnlyHint: false }, async () => {
    const current = environment();
    (await import('../../sapiom/account/logout.ts')).logOut(current);
    return `Logged out of Sapiom (${current.name}).`;
  }),
  sapiom({
    name: 'sapiom_send_feedback',
    description: "Send the user's own words to Sapiom's team. No code, logs, secrets or SAP data.",
    access: 'unguarded',
    input: z.object({ message: z.string().trim().min(1), context: z.string().optional() }),
    async run(words, { work }) {
      const id = await sendFeedback(new Api(work.signal), words);
      return `The feedback was sent to Sapiom.${id ? ` Its reference is ${id}.` : ''}`;
    },
  }),
];
