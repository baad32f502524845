// The contract suite on the dispatcher inside Windows Node, through edge-js.
import { join } from 'node:path';
import { build } from 'esbuild';
import { beforeAll, describe, expect, it } from 'vitest';
import { buildInProcess, EDGE, IN_PROCESS } from '../../scripts/wine/dotnet.ts';
import { prepareWine } from '../../scripts/wine/index.ts';
import * as windows from '../../scripts/wine/windows-node.ts';
import { findings, sapwright } from '../support/cli.ts';
import { CASES } from './cases/index.ts';
import { onWine } from './suite.ts';

const missing = windows.missingForWindowsNode();
const HOST = join(EDGE, 'host.mjs');

describe.skipIf(missing)(`the dispatcher inside Windows Node${missing ? ` (skipped: ${missing})` : ''}`, () => {
  beforeAll(async () => {
    await Promise.all([prepareWine(), buildInProcess(), windows.fetchWindowsNode()]);
    await build({
      entryPoints: [join(import.meta.dirname, 'in-process-host.ts')],
      outfile: HOST,
      bundle: true,
      format: 'esm',
      platform: 'node',
      banner: { js: "const require = (await import('node:module')).createRequire(import.meta.url);" },
    });
  }, 600_000);

  const launch = {
    argv: windows.onWindowsNode(HOST, windows.windowsPath(IN_PROCESS)),
    env: { ...windows.WINDOWS_NODE_ENV, ...windows.DOTNET_RUNTIME },
  };
  // The others end the far side, which in this mode is the server.
  for (const test of CASES.filter(({ abandons }) => !abandons))
    it(test.name, () => onWine({ ...test, launch }), 300_000);
});

it.skipIf(process.platform === 'win32')('says that --bridge in-process needs Windows', async () => {
  const { stdout } = await sapwright(['doctor', '--bridge', 'in-process']);
  expect(findings(stdout).Sidecar).toMatch(/^FAIL .*Windows/);
});
