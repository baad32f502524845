import { setTimeout as delay } from 'node:timers/promises';
import pLimit from 'p-limit';
import { signedInAccount } from '../account/environment.ts';
import { segment } from '../api.ts';
import { SapiomError } from '../errors.ts';
import type { SourceFile } from '../remote.ts';
import type { Task } from '../task.ts';
import { collect, withheldOf } from './files.ts';
import { Gateway } from './gateway.ts';
import { pushToRepository } from './repository.ts';
import { chooseSandbox, type Sandbox } from './resources.ts';
import { upload } from './upload.ts';

const MOST_BYTES = 256 * 2 ** 20;
const POLL_MS = 2000;
const START_MS = 120_000;
/** The longest that fetch waits for an answer to begin. */
const DEPLOY_MS = 300_000;
const HEARTBEAT_MS = 5000;
const UPLOADS_AT_ONCE = 6;
const NOTE = "The URL expires with the sandbox's ttl. For one that lasts, use sapiom_dev_app_publish.";

export async function previewSandbox(dir: string, wanted: string | undefined, task: Task): Promise<object> {
  const { signal } = task;
  const account = signedInAccount();
  const sandbox = chooseSandbox(dir, wanted, account);
  const { name, source, build, start, port, env } = sandbox;
  const gateway = new Gateway('blaxel', account, signal);
  const path = `/v1/sandboxes/${segment(name)}`;
  const forGit = source.kind === 'git';
  const collected = await collect(dir, source.path, { mostBytes: MOST_BYTES, signal, forGit });

  const total = (forGit ? 1 : collected.files.length) + 2;
  let done = 0;
  const report = (): void => task.progress(done, total, 'steps of the preview done');
  const finished = (): void => {
    done++;
    report();
  };
  // A build is silent for minutes, and a client gives up on a call that it does not hear from.
  const heartbeat = setInterval(report, HEARTBEAT_MS);
  try {
    if (forGit)
      await pushToRepository(new Gateway('git', account, signal), source.slug, collected.files).then(finished);
    await startSandbox(gateway, path, sandbox).then(finished);
    if (!forGit) await uploadAll(gateway, path, collected.files, finished);

    const from = forGit ? { kind: 'git', repo: source.slug } : undefined;
    const request = { source: from, build: build || undefined, start, port, env };
    const {
      url = null,
      status,
      logs,
    } = await gateway.request('POST', `${path}/preview/deploy`, request, { deadlineMs: DEPLOY_MS });
    if (typeof status !== 'string') throw new SapiomError('UNEXPECTED_RESPONSE', 'The deployment reported no status.');
    return { name, url, status, logs, note: NOTE, ...withheldOf(collected) };
  } finally {
    clearInterval(heartbeat);
  }
}

async function startSandbox(gateway: Gateway, path: string, { name, port, tier, ttl }: Sandbox): Promise<void> {
  if (!(await gateway.find(path)))
    await gateway.request('POST', '/v1/sandboxes', { name, port, tier, ttl: ttl || undefined });
  const deadline = Date.now() + START_MS;
  for (;;) {
    const { status, error } = await gateway.request('GET', path);
    if (status === 'running') return;
    if (status === 'failed') {
      const hint = typeof error === 'string' ? error : undefined;
      throw new SapiomError('SANDBOX_FAILED', `The sandbox "${name}" could not start.`, { hint });
    }
    if (Date.now() >= deadline) {
      const message = `After ${START_MS / 1000} s the sandbox "${name}" is still ${String(status)}.`;
      throw new SapiomError('SANDBOX_NOT_READY', message, { hint: 'Call again to go on waiting.' });
    }
    await delay(POLL_MS, undefined, { signal: gateway.signal });
  }
}

async function uploadAll(gateway: Gateway, path: string, files: SourceFile[], finished: () => void): Promise<void> {
  const limit = pLimit(UPLOADS_AT_ONCE);
  try {
    await limit.map(files, (file) => upload(gateway, path, file).then(finished));
  } finally {
    limit.clearQueue();
  }
}
