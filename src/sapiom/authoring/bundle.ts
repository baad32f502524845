import { isBuiltin } from 'node:module';
import { resolve } from 'node:path';
import { type BuildFailure, type BuildOptions, build, formatMessages, stop } from 'esbuild';
import { SapiomError } from '../errors.ts';
import { entryOf, installed, packageOf } from './project.ts';

export const NODE_BUNDLE = {
  bundle: true,
  write: false,
  metafile: true,
  platform: 'node',
  target: 'node20',
  format: 'esm',
  logLevel: 'silent',
} satisfies BuildOptions;

export interface DeployBundle {
  /** The project's own source as one module, to be shipped as index.ts. */
  code: string;
  /** Each package that it imports, at the installed version, else `latest`. */
  dependencies: Record<string, string>;
}

export async function bundleForDeploy(folder: string): Promise<DeployBundle> {
  const dir = resolve(folder);
  const { outputFiles, metafile } = await build({
    ...NODE_BUNDLE,
    absWorkingDir: dir,
    entryPoints: [entryOf(dir)],
    packages: 'external',
  }).catch(bundleFailed);
  const imports = Object.values(metafile.outputs).flatMap((output) => output.imports.map(({ path }) => path));
  const packages = imports.filter((path) => !isBuiltin(path)).map(packageOf);
  return {
    code: outputFiles[0]?.text ?? '',
    dependencies: Object.fromEntries(packages.sort().map((name) => [name, installed(name, dir)?.version ?? 'latest'])),
  };
}

export async function bundleFailed({ errors, message }: BuildFailure): Promise<never> {
  // Once its process has died, esbuild starts another only after this.
  if (!errors) await stop();
  const hint = errors ? (await formatMessages(errors.slice(0, 10), { kind: 'error' })).join('').trim() : message;
  throw new SapiomError('BUNDLE_FAILED', `The project could not be bundled: ${errors?.[0]?.text ?? message}`, { hint });
}
