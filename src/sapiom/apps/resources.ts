import { z } from 'zod';
import type { Account } from '../account/environment.ts';
import { readConfig, updateConfig } from '../config.ts';
import { SapiomError } from '../errors.ts';
import { requireFolder } from '../folders.ts';
import { isRecord, recordOf } from '../json.ts';
import { storedKeys } from '../secrets.ts';

const VERSION = 1;
const path = z.string().optional();
const sandbox = z.object({
  // Strict, because a misspelt `path` would upload the whole project.
  source: z.discriminatedUnion('kind', [
    z.strictObject({ kind: z.literal('upload'), path }),
    z.strictObject({ kind: z.literal('git'), slug: z.string().min(1), path }),
  ]),
  build: z.string().optional(),
  start: z.string().min(1),
  port: z.int().min(1).max(65535),
  tier: z.enum(['xs', 's', 'm', 'l', 'xl']).optional(),
  ttl: z.string().optional(),
  env: z.record(z.string(), z.string()).optional(),
});

export type Sandbox = z.output<typeof sandbox> & { name: string };

export function configureSandbox(dir: string, name: string, fields: object): Sandbox {
  const resources = resourcesIn(dir);
  const { type = 'sandbox' } = recordOf(resources[name]);
  if (type !== 'sandbox')
    throw invalid([`resources.${name}: this is a resource of another type, so choose another name`]);
  const { data, error } = sandbox.safeParse(fields);
  if (error) throw invalid(issuesOf(name, error));
  updateConfig(dir, { version: VERSION, resources: { ...resources, [name]: { type, ...data } } });
  return { name, ...data };
}

/** The valid sandboxes of a project, and what is wrong with the others. */
export function readSandboxes(dir: string): { sandboxes: Sandbox[]; issues: string[] } {
  const parsed = Object.entries(resourcesIn(dir))
    .filter(([, resource]) => recordOf(resource).type === 'sandbox')
    .map(([name, resource]) => ({ name, ...sandbox.safeParse(resource) }));
  return {
    sandboxes: parsed.flatMap(({ name, data }) => (data ? [{ name, ...data }] : [])),
    issues: parsed.flatMap(({ name, error }) => (error ? issuesOf(name, error) : [])),
  };
}

/** The named sandbox, or the only one, to be sent to the account's hosts. */
export function chooseSandbox(dir: string, name: string | undefined, account: Account): Sandbox {
  const { sandboxes, issues } = readSandboxes(dir);
  if (issues.length > 0) throw invalid(issues);
  const [first, second] = sandboxes.filter((each) => name === undefined || each.name === name);
  if (first && !second) return withoutForeignKey(first, account);
  const names = sandboxes.map((each) => each.name).join(', ');
  const hint = names ? `Name one of: ${names}.` : 'Add one with sapiom_dev_sandbox_configure.';
  if (second) throw new SapiomError('AMBIGUOUS_SANDBOX', 'The project has several sandboxes.', { hint });
  throw new SapiomError('NO_SANDBOX', `There is no sandbox ${name ? `"${name}" ` : ''}in ${dir}.`, { hint });
}

/** One sapiom.json serves every environment, so a key in its env would follow a switch to another. */
function withoutForeignKey(chosen: Sandbox, { name, apiURL, credentials }: Account): Sandbox {
  const settings = JSON.stringify(chosen);
  if (!storedKeys(apiURL).some((key) => key !== credentials.apiKey && settings.includes(key))) return chosen;
  const message = `resources.${chosen.name} holds the Sapiom key of another environment than "${name}". Nothing was uploaded.`;
  throw new SapiomError('BUNDLE_SECRET', message, { step: 'collect', hint: 'Replace that key in sapiom.json.' });
}

function resourcesIn(dir: string): Record<string, unknown> {
  requireFolder(dir);
  const { version, resources = {} } = readConfig(dir) ?? {};
  if (Number(version) > VERSION) {
    const message = `sapiom.json is of version ${Number(version)}, and only version ${VERSION} is understood.`;
    throw new SapiomError('UNSUPPORTED_CONFIG_VERSION', message);
  }
  if (isRecord(resources)) return resources;
  throw new SapiomError('BAD_CONFIG', 'In sapiom.json, "resources" is not an object.');
}

function issuesOf(name: string, { issues }: z.ZodError): string[] {
  return issues.map(({ path, message }) => `${['resources', name, ...path].join('.')}: ${message}`);
}

function invalid(issues: string[]): SapiomError {
  return new SapiomError('INVALID_SANDBOX', issues.join('\n'));
}
