import { join } from 'node:path';
import { type Options, scratchFolder, startServer } from '../server.ts';
import { account, CREDENTIALS } from './account.ts';
import { appLinks } from './app-links.ts';
import { decisions } from './decisions.ts';
import { CLONE_OVER_HTTP, definitions } from './definitions.ts';
import { executions } from './executions.ts';
import { repositories, writeFiles } from './repositories.ts';
import { Router, refusal } from './router.ts';
import { sandboxes } from './sandboxes.ts';
import { triggers } from './triggers.ts';

export { CREDENTIALS } from './account.ts';
export { commitAll, git, writeFiles } from './repositories.ts';
export { ANSWERED, API_KEY, found, Router, refusal, reply } from './router.ts';

/** The fake Sapiom cloud. Each family of routes is a function that adds them to the router and returns its state. */
export async function startCloud() {
  const router = await Router.start();
  const repos = repositories(router, scratchFolder());
  const agents = definitions(router, repos);
  const runs = executions(router, agents);
  // An empty registry, so that no scaffold asks a real one.
  router.on('GET /npm/*path', { key: 'none', json: 'unchecked' }, () => refusal(404, 'Not found'));
  return Object.assign(router, {
    account: account(router),
    definitions: agents,
    executions: runs,
    triggers: triggers(router, agents, runs),
    repositories: repos,
    sandboxes: sandboxes(router, repos),
    appLinks: appLinks(router),
    decisions: decisions(router),
  });
}

export type Cloud = Awaited<ReturnType<typeof startCloud>>;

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
  const fake = { appURL: cloud.url, apiURL: cloud.url, ...(signedIn && { credentials: CREDENTIALS }), ...entry };
  writeFiles(home, {
    '.gitconfig': CLONE_OVER_HTTP,
    '.sapiom/credentials.json': JSON.stringify({ currentEnvironment: 'fake', environments: { fake } }),
  });
  const env = {
    HOME: home,
    USERPROFILE: home,
    GIT_CONFIG_NOSYSTEM: '1',
    // Named here too, so that not even a damaged file leads to a preset's hosts.
    SAPIOM_ENVIRONMENT: 'fake',
    npm_config_registry: `${cloud.url}/npm`,
    BROWSER: `"${process.execPath}" --eval 0`,
    ...options.env,
  };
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
