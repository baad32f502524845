import { readCredentialsFile } from '../account/credentials.ts';
import { recordOf } from '../json.ts';

const SECRET_NAMES = [
  /\.(env|key|p8|p12|pfx|ppk|jks|keystore|kdbx|pse|tfvars|tfstate(\.backup)?)$/,
  /^id_(rsa|dsa|ecdsa|ed25519)(?!.*\.pub$)/,
  /^(.*[._-])?(credentials?|secrets?)([._-].*)?\.(json|ya?ml|toml|ini|txt|csv|properties)$/,
  /^(credentials|secrets|_netrc|htpasswd|kubeconfig)$/,
  /service[_-]?(account|key).*\.json$/,
  /^default-env\.json$/,
];
/** With the start of its body, which code that only parses keys lacks. */
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[^]{0,200}?[A-Za-z0-9+/]{40}/;
const PUBLIC_PEM = /-----BEGIN (CERTIFICATE|(RSA )?PUBLIC KEY)-----/;

/** Whether a file exists to hold secrets. */
export function isSecretFile(name: string, content: Buffer): boolean {
  const lower = name.toLowerCase();
  if (lower.endsWith('.pem')) return content.includes('PRIVATE KEY') || !PUBLIC_PEM.test(content.toString('latin1'));
  if (lower === 'sapiom.json') return content.includes('"env"');
  return SECRET_NAMES.some((pattern) => pattern.test(lower));
}

/** Of every environment: a file could otherwise carry one's key to another's hosts. */
export function storedKeys(): string[] {
  return Object.values(readCredentialsFile().environments).flatMap((entry) => {
    const { apiKey } = recordOf(recordOf(entry).credentials);
    return apiKey && typeof apiKey === 'string' ? [apiKey] : [];
  });
}

/** The secret that an ordinary file holds, in words. */
export function secretIn(content: Buffer, apiKeys: string[]): string | undefined {
  if (apiKeys.some((key) => content.includes(key))) return 'a Sapiom API key of yours';
  return content.includes('PRIVATE KEY') && PRIVATE_KEY.test(content.toString('latin1')) ? 'a private key' : undefined;
}
