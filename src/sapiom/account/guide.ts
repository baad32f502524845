import { exchange } from '../http.ts';
import { readJsonObject } from '../read-json.ts';
import { sha256 } from '../sha256.ts';
import { sharedPath } from './credentials.ts';
import { environment } from './environment.ts';
import { writePrivate } from './store.ts';

const DEADLINE_MS = 5000;
const FOOTER = /\n\s*\n_Sapiom teaching content · [^\n]*\._$/;

const BUILT_IN = `# Building Sapiom agents

Sapiom's own guide could not be fetched. In short, with the sapiom_dev_agents_ tools:

1. scaffold makes a project. Its AGENTS.md describes the authoring API.
2. check and run_local need no account. In run_local only ctx.sapiom is stubbed.
3. Call sapiom_authenticate, then link (with create for a new agent) and deploy.
4. run starts a run, inspect follows it, and signal resumes a paused one.
5. schedule starts runs by time, event or webhook.
`;

/** Sapiom's served guide, else the last good copy, else a few lines of our own. */
export async function guide(): Promise<string> {
  const { apiURL } = environment();
  const copy = sharedPath(`sapwright-guide-${digestOf(apiURL)}.json`);
  const served = await fetchGuide(apiURL).catch(() => undefined);
  try {
    if (served) writePrivate(copy, { apiURL, text: served });
    const { text } = readJsonObject(copy) ?? {};
    return typeof text === 'string' ? text : BUILT_IN;
  } catch {
    return served ?? BUILT_IN;
  }
}

/** The digest tells the guide from a proxy's login page or a cut transfer. */
async function fetchGuide(apiURL: string): Promise<string | undefined> {
  const request = { headers: { accept: 'text/markdown, text/plain' }, deadlineMs: DEADLINE_MS };
  const { ok, headers, text } = await exchange(`${apiURL}/v1/mcp/instructions`, request);
  const body = text.trim();
  const isWhole = headers.get('x-sapiom-content-digest') === digestOf(body.replace(FOOTER, '').trim());
  return ok && isWhole && headers.has('x-sapiom-content-release') ? body : undefined;
}

function digestOf(text: string): string {
  return sha256(text).slice(0, 12);
}
