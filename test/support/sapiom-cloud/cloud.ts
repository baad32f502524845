import { writeFiles } from '../files.ts';
import { account } from './account.ts';
import { appLinks } from './app-links.ts';
import { decisions } from './decisions.ts';
import { CLONE_OVER_HTTP, definitions } from './definitions.ts';
import { executions } from './executions.ts';
import { repositories } from './repositories.ts';
import { type Router, refusal } from './router.ts';
import { sandboxes } from './sandboxes.ts';
import { triggers } from './triggers.ts';

/** The fake Sapiom cloud. Each family of routes is a function that adds them to the router and returns its state. */
export function cloudOn(router: Router, folder: string) {
  const repos = repositories(router, folder);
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

export type Cloud = ReturnType<typeof cloudOn>;

/** Fills a home folder whose only environment is this cloud, and gives the variables that lead a server there. */
export function homeFor(cloud: Cloud, home: string, entry: object) {
  const fake = { appURL: cloud.url, apiURL: cloud.url, ...entry };
  writeFiles(home, {
    '.gitconfig': CLONE_OVER_HTTP,
    '.sapiom/credentials.json': JSON.stringify({ currentEnvironment: 'fake', environments: { fake } }),
  });
  return {
    HOME: home,
    USERPROFILE: home,
    GIT_CONFIG_NOSYSTEM: '1',
    // Named here too, so that not even a damaged file leads to a preset's hosts.
    SAPIOM_ENVIRONMENT: 'fake',
    npm_config_registry: `${cloud.url}/npm`,
    BROWSER: `"${process.execPath}" --eval 0`,
  };
}
