import { join } from 'node:path';
import { type Options, scratchFolder, startServer } from '../server.ts';
import { CREDENTIALS } from './account.ts';
import { type Cloud, cloudOn, homeFor } from './cloud.ts';
import { Router } from './router.ts';

export { writeFiles } from '../files.ts';
export { CREDENTIALS } from './account.ts';
export { commitAll, git } from './repositories.ts';
export { ANSWERED, API_KEY, found, Router, refusal, reply } from './router.ts';

export type { Cloud };

export async function startCloud() {
  return cloudOn(await Router.start(), scratchFolder());
}

export interface SapiomOptions extends Options {
  signedIn?: boolean;
  flags?: string[];
  cloud?: Cloud;
  /** Laid over the environment's entry in the credentials file. */
  entry?: object;
}

/** The built server with a home folder of its own, whose only environment is the fake cloud. */
export async function startSapiom({ signedIn = true, flags = [], entry, ...options }: SapiomOptions = {}) {
  const cloud = options.cloud ?? (await startCloud());
  const home = scratchFolder();
  const env = { ...homeFor(cloud, home, { ...(signedIn && { credentials: CREDENTIALS }), ...entry }), ...options.env };
  const server = await startServer(['--tools', 'sapiom', ...flags], { ...options, env });
  return {
    ...server,
    cloud,
    home,
    credentialsFile: join(home, '.sapiom', 'credentials.json'),
    /** The result of a call that must succeed. */
    ok: async (name: string, args = {}) => {
      const { text, isError } = await server.call(name, args);
      if (isError) throw new Error(`${name} failed: ${text}`);
      return JSON.parse(text);
    },
    /** The error of a call that must fail. */
    error: async (name: string, args = {}) => {
      const { text, isError } = await server.call(name, args);
      if (!isError) throw new Error(`${name} succeeded: ${text}`);
      return JSON.parse(text).error;
    },
  };
}
