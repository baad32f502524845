import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '../files.ts';
import { ANSWERED, type Call, type Router, reply } from './router.ts';

const ENV = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };

export function git(dir: string, ...args: string[]) {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  return execFileSync('git', [...identity, '-C', dir, ...args], { env: ENV, encoding: 'utf8', stdio: 'pipe' }).trim();
}

export function commitAll(dir: string) {
  git(dir, 'init', '-b', 'main');
  git(dir, 'add', '-A');
  git(dir, 'commit', '-m', 'Start');
  return dir;
}

/** Real bare repositories, served by git's own HTTP backend at `/git/<name>`. */
export function repositories(router: Router, folder: string) {
  const guards = new Map<string, (call: Call) => boolean>();
  const pathOf = (name: string) => join(folder, name);

  router.on('(GET|POST) /git/:name/*rest', { key: 'none', json: 'unchecked', query: ['service'] }, (call) => {
    const { name, rest } = call.params;
    if (!guards.get(name)?.(call)) return reply(401, '', { 'www-authenticate': 'Basic realm="git"' });
    const env = {
      ...ENV,
      GIT_PROJECT_ROOT: folder,
      GIT_HTTP_EXPORT_ALL: '1',
      REMOTE_USER: 'agent',
      PATH_INFO: `/${name}/${rest}`,
      REQUEST_METHOD: call.method,
      QUERY_STRING: call.path.split('?')[1] ?? '',
      CONTENT_TYPE: call.headers['content-type'],
      HTTP_CONTENT_ENCODING: call.headers['content-encoding'],
    };
    const { stdout } = spawnSync('git', ['http-backend'], { env, input: call.bytes, maxBuffer: 2 ** 28 });
    const split = stdout.indexOf('\r\n\r\n');
    const lines = stdout.subarray(0, split).toString().split('\r\n');
    const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
    call.response.writeHead(Number.parseInt(Status), headers).end(stdout.subarray(split + 4));
    return ANSWERED;
  });

  return {
    pathOf,
    /** Makes an empty repository that admits the requests which `admits` passes, and gives its URL. */
    create(name: string, admits: (call: Call) => boolean) {
      mkdirSync(pathOf(name), { recursive: true });
      git(pathOf(name), 'init', '--bare', '-b', 'main');
      guards.set(name, admits);
      return `${router.url}/git/${name}`;
    },
    seed(name: string, files: Record<string, string>) {
      git(commitAll(writeFiles(mkdtempSync(join(folder, 'seed-')), files)), 'push', '-f', pathOf(name), 'main');
    },
    /** The text of each file on a branch. */
    files(name: string, branch = 'main') {
      const paths = git(pathOf(name), 'ls-tree', '-rz', '--name-only', branch).split('\0').filter(Boolean);
      return Object.fromEntries(paths.map((path) => [path, git(pathOf(name), 'show', `${branch}:${path}`)]));
    },
  };
}

export type Repositories = ReturnType<typeof repositories>;
