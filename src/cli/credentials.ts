import { existsSync, readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import type { Credentials } from '../sap/logon.ts';

/** From the environment, else from `.env`, which supplies nothing but these four. */
export function readCredentials(): Credentials {
  const file = (
    existsSync('.env') ? parseEnv(new TextDecoder().decode(readFileSync('.env'))) : {}
  ) as NodeJS.Dict<string>;
  const value = (name: string): string | undefined => process.env[name] || file[name] || undefined;
  return {
    user: value('SAP_USER'),
    password: value('SAP_PASSWORD'),
    client: value('SAP_CLIENT'),
    language: value('SAP_LANGUAGE'),
  };
}
