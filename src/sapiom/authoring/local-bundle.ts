import { realpathSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type BuildFailure, type BuildOptions, build, type Plugin, type ResolveResult } from 'esbuild';
import { sha256 } from '../sha256.ts';
import { bundleFailed, NODE_BUNDLE } from './bundle.ts';
import { BUILT_IN, SUPPLIED } from './fallbacks.ts';
import { refuseMissingParts } from './missing-sdk.ts';
import { builtInFolder, entryOf, packageOf } from './project.ts';
import { unchangedSince } from './unchanged.ts';
import { Warm } from './warm.ts';

export interface LocalBundle {
  dir: string;
  code: Uint8Array;
  sha256: string;
  /** The packages that the project has not installed. */
  supplied: string[];
}

const BANNER = `import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);`;
const OUR_FRAME = /\n +at .*(agent\.cjs|node:internal).*/g;
const FRAME = /file:\/\/\S*\/definition\.mjs:(\d+):(\d+)/g;

interface Built {
  bundle: LocalBundle;
  isCurrent: () => boolean;
}

// Bundles are kept, not esbuild contexts: with one of those open, esbuild crashes aloud when the server exits.
const recent = new Warm<Built>(3, () => {});

/** The project with all that it imports, and with the stub client and manifest builder that suit it. */
export async function bundleLocally(folder: string): Promise<LocalBundle> {
  entryOf(folder);
  // esbuild names inputs from the real folder.
  const dir = realpathSync(folder);
  const kept = recent.take(dir);
  const built = kept?.isCurrent() ? kept : await buildAnew(dir);
  recent.put(dir, built);
  return built.bundle;
}

async function buildAnew(dir: string): Promise<Built> {
  const supplied = new Set<string>();
  const startedAt = Date.now();
  const { outputFiles, metafile, warnings } = await build(optionsFor(dir, supplied)).catch((failure: BuildFailure) => {
    refuseMissingParts(failure.errors ?? [], supplied);
    return bundleFailed(failure);
  });
  refuseMissingParts(warnings, supplied);
  const code = outputFiles?.[0]?.contents ?? new Uint8Array();
  const inputs = Object.keys(metafile?.inputs ?? {}).map((input) => resolve(dir, input));
  return {
    bundle: { dir, code, sha256: sha256(code), supplied: [...supplied].sort() },
    isCurrent: unchangedSince(startedAt, dir, inputs),
  };
}

/** Turns places in the bundle into places in the source. The map is made only now, as most runs need none. */
export async function stackMapper({ dir, code }: LocalBundle): Promise<(stack: string) => string> {
  const built = await build({ ...optionsFor(dir, new Set()), sourcemap: 'external', sourcesContent: false }).catch(
    () => {},
  );
  const [map, again] = built?.outputFiles ?? [];
  if (!map || !again || Buffer.compare(again.contents, code) !== 0) return (stack) => stack;
  const places = new SourceMap(JSON.parse(map.text));
  return (stack) =>
    stack.replace(OUR_FRAME, '').replace(FRAME, (frame, line, column) => {
      const place = places.findEntry(line - 1, column - 1);
      if (!('originalSource' in place)) return frame;
      return `${place.originalSource}:${place.originalLine + 1}:${place.originalColumn + 1}`;
    });
}

function optionsFor(dir: string, supplied: Set<string>): BuildOptions {
  const contents = `export * as project from './index.ts';
export { createStubClient } from '@sapiom/tools/stub';
export { buildManifest } from ${JSON.stringify(join(builtInFolder(), 'manifest.ts'))};`;
  return {
    ...NODE_BUNDLE,
    absWorkingDir: dir,
    stdin: { contents, resolveDir: dir },
    outfile: 'definition.mjs',
    banner: { js: BANNER },
    // So that require() and files beside the agent are found from the project, not from a temporary folder.
    define: { 'import.meta.url': JSON.stringify(pathToFileURL(resolve(dir, 'index.ts')).href) },
    plugins: [supplyMissing(dir, supplied)],
  };
}

function supplyMissing(dir: string, supplied: Set<string>): Plugin {
  const ours = builtInFolder();
  return {
    name: 'built-in',
    setup(bundler) {
      bundler.onResolve({ filter: SUPPLIED }, async ({ path, importer, resolveDir, kind, pluginData: nested }) => {
        if (nested) return undefined;
        const from = (folder: string): Promise<ResolveResult> =>
          bundler.resolve(path, { resolveDir: folder, kind, pluginData: true });
        const own = await from(dirname(importer) === ours ? dir : resolveDir);
        if (own.errors.length === 0) return { path: own.path, sideEffects: own.sideEffects };
        supplied.add(packageOf(path));
        const builtIn = BUILT_IN[path];
        if (builtIn) return { path: join(ours, builtIn) };
        const zod = await from(ours);
        return zod.errors.length === 0 ? { path: zod.path, sideEffects: zod.sideEffects } : undefined;
      });
    },
  };
}
