import { posix } from 'node:path';
import { readCredentialsFile } from './account/credentials.ts';
import { SapiomError } from './errors.ts';
import { recordOf } from './json.ts';

const SECRET_NAMES = [
  /\.(env|key|p8|p12|pfx|ppk|jks|keystore|kdbx|pse|tfvars|tfstate(\.backup)?)$/,
  /^id_(rsa|dsa|ecdsa|ed25519)(?!.*\.pub$)/,
  /^(.*[._-])?(credentials?|secrets?)([._-].*)?\.(json|ya?ml|toml|ini|txt|csv|properties)$/,
  /^(credentials|secrets|_netrc|htpasswd|kubeconfig)$/,
  /service[_-]?(account|key).*\.json$/,
  /^(default-env|local\.settings)\.json$/,
  /(^|\.)env\.(local|dev(elopment)?|test|stag(e|ing)|prod(uction)?)$/,
];
/** One value a file, as Docker and Kubernetes keep them. Code in a folder of that name is no secret. */
const IN_SECRETS_FOLDER = /(^|\/)secrets\/(.*\/)?[^./]+(\.(txt|json|ya?ml))?$/i;
/** What editors, Explorer and people add to the name of a copy. */
const COPY_MARKS = /(\.(bak|backup|old|orig|save|txt)|~)$|( - \p{L}+| copy( \d+)?| \(\d+\))+(?=\.\w+$|$)/gu;
/** With the start of its body, which code that only parses keys lacks. */
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[^]{0,200}?[A-Za-z0-9+/]{40}/;
const PUBLIC_PEM = /-----BEGIN (CERTIFICATE|(RSA )?PUBLIC KEY)-----/;

/** Whether a file exists to hold secrets. `path` has `/` between folders. */
export function isSecretFile(path: string, content: Buffer): boolean {
  const name = posix.basename(path).toLowerCase();
  return (
    IN_SECRETS_FOLDER.test(path) || [name, name.replace(COPY_MARKS, '')].some((one) => isSecretNamed(one, content))
  );
}

function isSecretNamed(lower: string, content: Buffer): boolean {
  if (lower.endsWith('.pem')) return content.includes('PRIVATE KEY') || !PUBLIC_PEM.test(content.toString('latin1'));
  if (lower === 'sapiom.json') return content.includes('"env"');
  return SECRET_NAMES.some((pattern) => pattern.test(lower));
}

/** Of every environment, or of all but those whose API is at `exceptAt`. */
export function storedKeys(exceptAt?: string): string[] {
  return Object.values(readCredentialsFile().environments).flatMap((entry) => {
    const { apiURL, credentials } = recordOf(entry);
    const { apiKey } = recordOf(credentials);
    const isExcepted = typeof apiURL === 'string' && apiURL.replace(/\/+$/, '') === exceptAt;
    return apiKey && typeof apiKey === 'string' && !isExcepted ? [apiKey] : [];
  });
}

/** Throws if an ordinary file holds one of the keys, or a private key. */
export function refuseSecrets(what: string, content: Buffer, apiKeys: string[]): void {
  const secret = secretIn(content, apiKeys);
  if (!secret) return;
  throw new SapiomError('BUNDLE_SECRET', `${what} holds ${secret}. Nothing was uploaded.`, {
    step: 'collect',
    hint: "Take it out of the source. An app reads secrets from its resource's env, and an agent from process.env.",
  });
}

function secretIn(content: Buffer, apiKeys: string[]): string | undefined {
  // Windows PowerShell writes UTF-16.
  if (apiKeys.some((key) => content.includes(key) || content.includes(Buffer.from(key, 'utf16le')))) {
    return 'a Sapiom API key of yours';
  }
  return content.includes('PRIVATE KEY') && PRIVATE_KEY.test(content.toString('latin1')) ? 'a private key' : undefined;
}
