import { cpSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'esbuild';
import { listingOf } from '../src/tools/listing.ts';
import { ALL_TOOLSETS, loadTools } from '../src/tools/toolsets.ts';

const BANNER = `#!/usr/bin/env node
import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);`;

/** esbuild splits by module, and the SDK's entry holds its HTTP transport. With a copy for src/mcp/http, stdio loads none of that. */
const httpApart: Plugin = {
  name: 'http-apart',
  setup: (build) =>
    build.onResolve({ filter: /^@modelcontextprotocol\/server$/ }, ({ path, importer }) =>
      /mcp[\\/]http[\\/]/.test(importer)
        ? { path: fileURLToPath(import.meta.resolve(path)), suffix: '?http' }
        : undefined,
    ),
};

/** `z` holds zod's messages in every language, a quarter of what start-up reads. English is imported apart. */
const englishOnly: Plugin = {
  name: 'english-only',
  setup: (build) =>
    build.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({ contents: 'export {};' })),
};

mkdirSync('dist', { recursive: true });
for (const file of readdirSync('dist')) if (file.endsWith('.js')) rmSync(`dist/${file}`);

await build({
  entryPoints: { sapwright: 'src/cli/bin.ts', 'code-worker': 'src/tools/code/worker.ts' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  minify: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  loader: { '.html': 'text' },
  external: ['sharp', 'esbuild'],
  // The SDK's Node shim builds an Ajv instance at start, for validation that this server does with zod.
  alias: { '@modelcontextprotocol/server/_shims': './scripts/sdk-shims.ts' },
  // write-file-atomic seeds its temporary names with it.
  define: { __filename: 'import.meta.url' },
  plugins: [httpApart, englishOnly],
  banner: { js: BANNER },
  logLevel: 'warning',
});

// The processes that check and run Sapiom agents, and the source that is bundled into a project without the SDK.
rmSync('dist/authoring', { recursive: true, force: true });
await build({
  entryPoints: ['agent', 'compiler'].map((name) => `src/sapiom/authoring/processes/${name}.ts`),
  outdir: 'dist/authoring',
  outExtension: { '.js': '.cjs' },
  bundle: true,
  platform: 'node',
  target: 'node20',
  logLevel: 'warning',
});
cpSync('src/sapiom/authoring/built-in', 'dist/authoring/built-in', { recursive: true });

await build({
  entryPoints: ['index.html', 'page.css', 'page.ts'].map((file) => `src/console/page/${file}`),
  outdir: 'dist/console',
  bundle: true,
  format: 'esm',
  loader: { '.html': 'copy' },
  logLevel: 'warning',
});

writeFileSync('dist/tools.json', JSON.stringify((await loadTools(ALL_TOOLSETS)).map(listingOf)));
