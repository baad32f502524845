import { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { EDGE, SIDECAR } from '../../scripts/wine/dotnet.ts';
import { prepareWine, startStandIn } from '../../scripts/wine/index.ts';
import * as windows from '../../scripts/wine/windows-node.ts';
import { SidecarChannel } from '../../bridge/sidecar.ts';
import { createSimulator } from '../../src/simulator/index.ts';
import { findings, run } from '../support/cli.ts';
import { skipReason } from '../support/tiers.ts';
import { barePath, connect, expectLookup, pack, SHELL, succeed, userFolder } from './support.ts';

const folder = userFolder();
let packed: Awaited<ReturnType<typeof pack>>;
beforeAll(async () => {
  packed = await pack(folder);
});

it.skipIf(skipReason('dotnet'))('holds the built server and both bridges, and nothing else', () => {
  expect(packed.files).toEqual(
    expect.arrayContaining(['dist/sapwright.js', 'dist/sidecar/sapwright-sidecar.exe', 'dist/in-process/EdgeJs.dll']),
  );
  expect(packed.files.filter((file) => !/^(dist\/|package\.json|LICENSE|README\.md)/.test(file))).toEqual([]);
});

it('runs through npx, outside the checkout, with no .NET and no compiler', async () => {
  const env = { PATH: barePath(folder) };
  const npx = ['npx', '--yes', '--package', packed.tarball, 'sapwright'];
  // The first run installs, which can take longer than a client waits.
  const { stdout, stderr } = await succeed('npx', [...npx.slice(1), 'config', 'cursor'], folder, env);
  const copy = /^.*[\\/]_npx[\\/]\w+/.exec(JSON.parse(stdout).mcpServers.sapwright.args[0])?.[0] ?? '';
  onTestFinished(() => rmSync(copy, { recursive: true }));
  expect(stderr).toContain('cache of npx');
  expect(existsSync(join(copy, 'node_modules', 'edge-js'))).toBe(false);

  const server = await connect([...npx, '--demo'], folder, env);
  await expectLookup(server);
  // Each of these needs a package that is installed and not bundled.
  expect((await server.call('sap_screenshot')).image?.length).toBeGreaterThan(1000);
  const dir = join(folder, 'agent');
  expect(await server.call('sapiom_dev_agents_scaffold', { dir })).toMatchObject({ isError: false });
  expect(await server.call('sapiom_dev_agents_check', { dir })).toMatchObject({ isError: false });
});

const missing = windows.missingForWindowsNode();

describe.skipIf(missing)(`on Windows Node under Wine${missing ? ` (skipped: ${missing})` : ''}`, () => {
  const project = join(folder, 'windows');
  const sapwright = (...args: string[]) =>
    windows.onWindowsNode(join(project, 'node_modules', 'sapwright', 'dist', 'sapwright.js'), ...args);

  const addEdge = () => cpSync(join(EDGE, 'node_modules'), join(project, 'node_modules'), { recursive: true });

  beforeAll(async () => {
    mkdirSync(project);
    const install = ['install', packed.tarball, '--prefix', '.', '--os=win32', '--cpu=x64', '--ignore-scripts'];
    await Promise.all([succeed('npm', install, project), prepareWine(), windows.fetchWindowsNode()]);
  });

  async function desktop(options = {}) {
    const standIn = await startStandIn(createSimulator({ options }).desktop);
    onTestFinished(standIn.stop);
    const env = { ...standIn.env, ...windows.WINDOWS_NODE_ENV, SAPWRIGHT_HOME: windows.windowsPath(folder) };
    const doctor = async (flags: string[] = [], more = {}) => {
      const [wine, ...args] = sapwright('doctor', ...flags);
      const { code, stdout, stderr } = await run(wine, args, { cwd: project, env: { ...SHELL, ...env, ...more } });
      return { code, output: stdout + stderr, checks: findings(stdout) };
    };
    return { env, doctor };
  }

  it('finds and starts its sidecar with no flag', async () => {
    const { env, doctor } = await desktop();
    await expectLookup(await connect(sapwright(), project, env));

    const { output } = await doctor(['--live', '--output-dir', 'отчёты']);
    expect(output).toMatch(/\n\d\d as expected/);
    // sharp needs bcryptprimitives.dll, which Wine 8 lacks.
    expect(output).not.toMatch(/^DIFFERS(?!.*sharp does not load)/m);
    expect(output).toContain(windows.windowsPath(join(project, 'отчёты', 'sapwright-doctor-')));
  });

  it("finds the user's policy when a client withholds APPDATA", async () => {
    const { doctor } = await desktop();
    const [profile, withhold] = [join(folder, 'profile'), join(folder, 'withhold.cjs')];
    mkdirSync(join(profile, 'AppData', 'Roaming', 'sapwright'), { recursive: true });
    writeFileSync(join(profile, 'AppData', 'Roaming', 'sapwright', 'policy.json'), '{ "profile": "analyst" }');
    // Wine sets both for each process.
    const USERPROFILE = JSON.stringify(windows.windowsPath(profile));
    writeFileSync(withhold, `delete process.env.APPDATA; process.env.USERPROFILE = ${USERPROFILE};`);
    const NODE_OPTIONS = `--require ${JSON.stringify(windows.windowsPath(withhold))}`;
    expect((await doctor([], { NODE_OPTIONS, SAPWRIGHT_HOME: '' })).checks.Policy).toMatch(/^ok Profile analyst/);
  });

  it("reads SAP Logon's process and settings from Windows", async () => {
    const { env, doctor } = await desktop({ host: 'none' });
    const key = (hive: string) => `${hive}\\Software\\SAP\\SAPGUI Front\\SAP Frontend Server\\Security`;
    for (const [hive, on] of Object.entries({ HKCU: '1', HKLM: '0' }))
      await succeed('wine', ['reg', 'add', key(hive), '/v', 'UserScripting', '/t', 'REG_DWORD', '/d', on], folder, env);
    // Any program of that name will do.
    cpSync(SIDECAR, join(folder, 'saplogon.exe'));
    const logon = new SidecarChannel(['wine', join(folder, 'saplogon.exe')], env);
    onTestFinished(() => logon.close());
    await logon.request('discover', {});

    const { checks } = await doctor();
    expect(checks['SAP GUI']).toMatch(/^FAIL saplogon.exe is running, but cannot be reached/);
    expect(checks.Elevation).toMatch(/^(ok|note) This program/);
    expect(checks['Client scripting']).toMatch(/^FAIL .*whole computer\. Ask IT/);
  });

  it('says what --bridge in-process lacks, and then works without the sidecar', async () => {
    const { env, doctor } = await desktop();
    const flags = ['--bridge', 'in-process'];
    expect((await doctor(flags)).checks.Sidecar).toMatch(/^FAIL .*npm install --global edge-js@\d/);
    addEdge();
    expect((await doctor(flags)).checks.Sidecar).toMatch(/^FAIL .*needs the 64-bit \.NET 10 runtime/);

    rmSync(join(project, 'node_modules', 'sapwright', 'dist', 'sidecar'), { recursive: true });
    expect((await doctor()).checks.Sidecar).toMatch(/^FAIL .*without its SAP GUI sidecar.*\.NET 10 SDK/);
    await expectLookup(await connect(sapwright(...flags), project, { ...env, ...windows.DOTNET_RUNTIME }));
  });

  it('ends by itself while a call hangs in its own process', async () => {
    const { doctor } = await desktop({ hang: 'IsVKeyAllowed' });
    addEdge();
    const flags = ['--bridge', 'in-process', '--bridge-timeout', '15', '--live', '--output-dir', 'hung'];
    expect(await doctor(flags, windows.DOTNET_RUNTIME)).toMatchObject({
      code: 1,
      output: expect.stringContaining('The members check ended: hung'),
    });
  });
});
