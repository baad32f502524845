import { SapiomError } from '../errors.ts';
import { recordOf } from '../json.ts';
import { credentialsPath, readCredentialsFile } from './credentials.ts';

export interface Credentials {
  apiKey: string;
  tenantId?: string;
  organizationName?: string;
  apiKeyId?: string;
}

export interface Environment {
  name: string;
  /** Both without a final slash. */
  appURL: string;
  apiURL: string;
  /** Hosts of further services, by name, as the credentials file gives them. */
  services: Record<string, unknown>;
  credentials?: Credentials;
}

export interface Account extends Environment {
  credentials: Credentials;
}

const ALIASES = new Map([
  ['prod', 'production'],
  ['dev', 'staging'],
]);

export const PRESETS = new Map([
  ['production', { appURL: 'https://app.sapiom.ai', apiURL: 'https://api.sapiom.ai' }],
  ['staging', { appURL: 'https://app.sapiom.dev', apiURL: 'https://api.sapiom.dev' }],
]);

let chosen: Pick<Environment, 'name' | 'appURL' | 'apiURL'> | undefined;

/** Chosen once. Its hosts and key are read together each time, so a key goes only to its own hosts. */
export function environment(): Environment {
  const { currentEnvironment, environments } = readCredentialsFile();
  const given =
    process.env.SAPIOM_ENVIRONMENT || (typeof currentEnvironment === 'string' && currentEnvironment) || 'prod';
  const name = chosen?.name ?? ALIASES.get(given) ?? given;
  const entry: Record<string, unknown> = { ...PRESETS.get(name), ...recordOf(environments[name] ?? chosen) };
  chosen = { name, appURL: baseUrl(entry.appURL, name), apiURL: baseUrl(entry.apiURL, name) };
  const { apiKey } = recordOf(entry.credentials);
  return {
    ...chosen,
    services: recordOf(entry.services),
    credentials: apiKey && typeof apiKey === 'string' ? (entry.credentials as Credentials) : undefined,
  };
}

export function accountIfSignedIn(): Account | undefined {
  const { credentials, ...rest } = environment();
  return credentials && { ...rest, credentials };
}

/** Networked tools call this before any other check. */
export function signedInAccount(): Account {
  const account = accountIfSignedIn();
  if (account) return account;
  throw new SapiomError('NOT_AUTHENTICATED', 'Not signed in to Sapiom.', { hint: 'Call sapiom_authenticate first.' });
}

function baseUrl(url: unknown, name: string): string {
  if (typeof url === 'string' && /^https?:\/\//i.test(url) && URL.canParse(url)) return url.replace(/\/+$/, '');
  const hosts = { appURL: 'http://localhost:2999', apiURL: 'http://localhost:3000' };
  const example = JSON.stringify({ currentEnvironment: name, environments: { [name]: hosts } }, null, 2);
  throw new SapiomError(
    'UNKNOWN_ENVIRONMENT',
    `Unknown Sapiom environment "${name}". Use production or staging, or give its two URLs in ${credentialsPath()}:\n${example}`,
  );
}
