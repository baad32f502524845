// For `node --import`. The conformance suite imports fs.globSync, which Node 20 lacks and no scenario of ours calls.
import { register } from 'node:module';
import { isMainThread } from 'node:worker_threads';

const FS = "data:text/javascript,export * from 'node:fs'; export const globSync = undefined;";

export function resolve(specifier, context, next) {
  const isSuite = context.parentURL?.endsWith('/conformance/dist/index.js');
  return next(specifier === 'fs' && isSuite ? FS : specifier, context);
}

if (isMainThread) register(import.meta.url);
