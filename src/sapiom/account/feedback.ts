import manifest from '../../../package.json' with { type: 'json' };
import type { Api } from '../api.ts';
import { idAmong, recordOf } from '../json.ts';

/** Gives Sapiom's reference for it, if there is one. */
export async function sendFeedback(
  api: Api,
  words: { message: string; context?: string },
): Promise<string | undefined> {
  const clientMeta = {
    client: 'sapiom-mcp',
    clientVersion: manifest.version,
    harnessVersion: process.env.SAPIOM_HARNESS_VERSION || undefined,
    platform: process.platform,
    arch: process.arch,
    nodeVersion: process.version,
    environment: api.account.name,
    sentAt: new Date().toISOString(),
  };
  return idAmong(recordOf(await api.request('POST', '/v1/studio-feedback', { ...words, clientMeta })).id);
}
