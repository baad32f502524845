import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { SapiomError } from '../errors.ts';
import type { TypecheckReply, TypecheckRequest } from './processes/protocol.ts';
import { builtInFolder, installed } from './project.ts';
import { runCommand } from './spawn.ts';
import { Warm } from './warm.ts';
import { Worker } from './worker.ts';

const LIMIT_MS = 120_000;
const compilers = new Warm<Worker>(2, (worker) => worker.stop());

/** Throws on a type error, and returns warnings. */
export async function typecheck(dir: string, signal?: AbortSignal): Promise<string[]> {
  if (!existsSync(join(dir, 'tsconfig.json'))) return ['The typecheck was skipped: there is no tsconfig.json.'];
  const own = installed('typescript', dir);
  const library = own && join(own.folder, 'lib', 'typescript.js');
  if (library && /^(5\.([3-9]|\d\d)|6)\./.test(own.version) && existsSync(library)) {
    await checkWarm(dir, library, own.version, signal);
    return [];
  }
  // Other versions have no library that we can keep running. Their tsc cannot see the built-in API.
  if (own && installed('@sapiom/agent', dir)) {
    const tsc = [join(own.folder, 'bin', 'tsc'), '--noEmit'];
    const { ok, output } = await runCommand(process.execPath, tsc, { cwd: dir, limitMs: LIMIT_MS, signal });
    if (!ok) throw new SapiomError('TYPECHECK_FAILED', 'tsc --noEmit failed.', { hint: output.trim() });
    return [];
  }
  await checkWarm(dir, createRequire(import.meta.url).resolve('typescript-5'), 'built-in', signal);
  return ["The typecheck used Sapwright's TypeScript 5. After npm install it uses the project's own."];
}

async function checkWarm(dir: string, compiler: string, version: string, signal?: AbortSignal): Promise<void> {
  const key = `${version} ${dir}`;
  const kept = compilers.take(key);
  const worker = kept && !kept.ended ? kept : new Worker('compiler.cjs');
  const request: TypecheckRequest = { dir, compiler, builtInFolder: builtInFolder() };
  const { count, report } = await worker.ask<TypecheckReply>(request, { limitMs: LIMIT_MS, signal }).catch((cause) => {
    worker.stop();
    throw new Error(`The typecheck did not finish. ${cause.message}`);
  });
  compilers.put(key, worker);
  if (count === 0) return;
  throw new SapiomError('TYPECHECK_FAILED', `TypeScript found ${count} error${count > 1 ? 's' : ''}.`, {
    hint: report.trim(),
  });
}
