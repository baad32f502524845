// A file in the workspace supplies logon data and nothing else, since the assistant may be able to write it.
import { readFileSync, statSync } from 'node:fs';
import { parseEnv } from 'node:util';
import type { Credentials } from '../sap/logon.ts';

/** Node takes any `#` for a comment, which would cut a password. In a shell, one inside a word is part of it. */
const INNER_HASH = '\uE000';

export function readDotenv(): NodeJS.Dict<string> {
  // A Python environment is often a folder of this name.
  if (!statSync('.env', { throwIfNoEntry: false })?.isFile()) return {};
  const text = new TextDecoder().decode(readFileSync('.env')).replace(/(?<=\S)#/g, INNER_HASH);
  return Object.fromEntries(
    Object.entries(parseEnv(text)).map(([name, value]) => [name, value?.replaceAll(INNER_HASH, '#')]),
  );
}

/** The environment comes first. */
export function credentialsOf(file: NodeJS.Dict<string>): Credentials {
  const value = (name: string): string | undefined => process.env[name] || file[name] || undefined;
  return {
    user: value('SAP_USER'),
    password: value('SAP_PASSWORD'),
    client: value('SAP_CLIENT'),
    language: value('SAP_LANGUAGE'),
  };
}
