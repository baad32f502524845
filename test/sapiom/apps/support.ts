import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { type SapiomOptions, startCloud, startSapiom, writeFiles } from '../../support/sapiom-cloud/index.ts';
import { scratchFolder } from '../../support/server.ts';

export const WEB = { type: 'sandbox', source: { kind: 'upload' }, start: 'node server.js', port: 3000 };
export const PNG = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0, 0xff, 0xfe]);
export const PRIVATE_KEY = `-----BEGIN PRIVATE KEY-----\n${'A'.repeat(64)}\n-----END PRIVATE KEY-----\n`;

export function app(files: Record<string, string | Buffer> = { 'server.js': 'serve()' }, resource: object = {}) {
  const settings = JSON.stringify({ resources: { web: { ...WEB, ...resource } } });
  return writeFiles(scratchFolder(), { 'sapiom.json': settings, ...files });
}

/** An app with everything in it that must stay on this machine. */
export function appWithSecrets(files: Record<string, string | Buffer>, resource: object = {}) {
  const secrets = [
    'certs/site.KEY',
    'credentials.json',
    'id_ed25519',
    'prod.env',
    'tls.pem',
    'env.local',
    'local.settings.json',
    'secrets/db_password.txt',
    'deploy/secrets/prod/token',
  ];
  secrets.push('credentials (1).json', 'prod - Kopie.env', 'prod.env.txt', 'secrets.yml~', 'site.key.bak');
  const hidden = ['.env', '.env.local', '.npmrc', '.git/config', 'lib/.aws/credentials', 'node_modules/a/index.js'];
  const dir = app({ ...Object.fromEntries([...secrets, ...hidden].map((path) => [path, 'hush'])), ...files }, resource);
  symlinkSync(writeFiles(scratchFolder(), { 'private.txt': 'hush' }), join(dir, 'linked'), 'junction');
  return { dir, withheld: [...secrets, 'linked'].sort() };
}

export async function startApps(options: SapiomOptions = {}) {
  const cloud = await startCloud();
  return startSapiom({ cloud, entry: { services: cloud.sandboxes.services }, ...options });
}
