import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { environment } from '../account/environment.ts';
import { exchange } from '../http.ts';

export const SKILL = '.claude/skills/sapiom-agent-authoring/SKILL.md';
const STAMP = /<!-- sapiom-authoring-rules release=\S+ digest=(\S+) -->/;

/** A warning for each guide that was stamped with other authoring rules than Sapiom serves today. */
export async function staleGuides(dir: string, signal?: AbortSignal): Promise<string[]> {
  const guides = await Promise.all(
    ['AGENTS.md', SKILL].map(async (file) => {
      const text = await readFile(join(dir, file), 'utf8').catch(() => '');
      return { file, digest: STAMP.exec(text)?.[1] };
    }),
  );
  const stamped = guides.filter(({ digest }) => digest);
  const served = stamped.length > 0 && (await servedRules(signal).catch(() => undefined));
  if (!served) return [];
  return stamped
    .filter(({ digest }) => digest !== served.digest)
    .map(({ file }) => `${file} was written for other authoring rules than the current ones, at ${served.url}.`);
}

async function servedRules(signal?: AbortSignal): Promise<{ url: string; digest: string } | undefined> {
  const url = `${environment().apiURL}/v1/agents/authoring-rules`;
  const { ok, headers } = await exchange(url, { deadlineMs: 5000, signal });
  const digest = headers.get('x-sapiom-content-digest');
  return ok && digest ? { url, digest } : undefined;
}
