import { z } from 'zod';
import { type Api, ID, workflows } from '../api.ts';
import { readConfig, updateConfig } from '../config.ts';
import { SapiomError } from '../errors.ts';
import { requireFolder } from '../folders.ts';
import { idAmong } from '../json.ts';

const DEFINITION = z.object({ id: ID, name: z.string(), slug: z.string().nullish() });

export async function link(
  api: Api,
  dir: string,
  options: { name?: string; create?: boolean },
): Promise<{ definitionId: string; name: string }> {
  // Before an agent is created that could then not be noted down.
  requireFolder(dir, 'NOT_FOUND');
  readConfig(dir);

  const name = options.name || (await declaredName(dir, api.signal));
  const found = await findDefinition(api, name);
  if (!found && !options.create) {
    throw new SapiomError('NOT_FOUND', `There is no agent "${name}" in this organization.`, {
      hint: 'Pass create: true to make it.',
    });
  }
  const definition = found ?? (await api.expect(DEFINITION, 'POST', workflows`/definitions`, { name }));
  const linked = { definitionId: definition.id, name: definition.name };
  updateConfig(dir, linked);
  return linked;
}

export async function findDefinition(api: Api, name: string): Promise<z.output<typeof DEFINITION> | undefined> {
  const definitions = await api.expect(z.array(DEFINITION), 'GET', workflows`/definitions`);
  return definitions.find((definition) => definition.name === name || definition.slug === name);
}

export function linkedDefinition(dir: string): string {
  const id = idAmong(readConfig(dir)?.definitionId);
  if (id) return id;
  throw new SapiomError('NOT_LINKED', `${dir} is not linked to an agent.`, {
    hint: 'Call sapiom_dev_agents_link first.',
  });
}

async function declaredName(dir: string, signal: AbortSignal): Promise<string> {
  try {
    const { checkWithoutTypes } = await import('../authoring/check.ts');
    return (await checkWithoutTypes(dir, signal)).name;
  } catch (error) {
    signal.throwIfAborted();
    throw new SapiomError('NAME_REQUIRED', `The agent's name could not be read: ${(error as Error).message}`, {
      hint: 'Pass name, or repair what sapiom_dev_agents_check reports.',
    });
  }
}
