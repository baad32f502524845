import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { SapiomError } from '../errors.ts';

export function entryOf(dir: string): string {
  const entry = join(dir, 'index.ts');
  if (existsSync(entry)) return entry;
  throw new SapiomError('NO_ENTRY', `There is no index.ts in ${dir}.`, {
    hint: "Give the agent's folder as dir, or start one with sapiom_dev_agents_scaffold.",
  });
}

/** The package in the nearest node_modules up the tree. Asked anew each time, as Node's own resolver caches. */
export function installed(name: string, dir: string): { folder: string; version: string } | undefined {
  const folder = join(dir, 'node_modules', name);
  const file = join(folder, 'package.json');
  if (existsSync(file)) return { folder, version: JSON.parse(readFileSync(file, 'utf8')).version };
  return dirname(dir) === dir ? undefined : installed(name, dirname(dir));
}

/** `@scope/name` of `@scope/name/sub/path`. */
export function packageOf(specifier: string): string {
  return specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
}

/** A file that the build put in dist/authoring. */
export function shipped(path: string): string {
  return createRequire(import.meta.url).resolve(`#dist/authoring/${path}`);
}

export function builtInFolder(): string {
  return dirname(shipped('built-in/agent.ts'));
}
