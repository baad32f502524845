// What only the real program has: a file, a process, windows, and other clients of the same COM server.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import sharp from 'sharp';
import { beforeAll, describe, expect, it } from 'vitest';
import { createMessageConnection } from 'vscode-jsonrpc/node';
import { Code } from '../../bridge/errors.ts';
import { BUILD, buildSidecar, ROOT, SIDECAR } from '../../scripts/wine/dotnet.ts';
import { WINDOW_SIZE } from '../../scripts/wine/host.ts';
import { prepareWine } from '../../scripts/wine/index.ts';
import { skipReason } from '../support/tiers.ts';
import { firstCommit } from './cases/faults.ts';
import { POST_FAULT, post, transaction } from './cases/steps.ts';
import { underWine } from './suite.ts';

const run = promisify(execFile);
const [noDotnet, noWine] = [skipReason('dotnet'), skipReason('wine')];
const titled = (title: string, reason?: string) => (reason ? `${title} (skipped: ${reason})` : title);

describe.skipIf(noDotnet)(titled("the sidecar's build", noDotnet), () => {
  beforeAll(() => buildSidecar());

  it('is one file of 25 MB or less', () => {
    expect(readdirSync(dirname(SIDECAR))).toEqual(['sapwright-sidecar.exe']);
    expect(statSync(SIDECAR).size).toBeLessThanOrEqual(25_000_000);
  });

  it('passes its xunit tests', { timeout: 300_000 }, async () => {
    const project = join(ROOT, 'bridge-dotnet', 'Sidecar.Tests');
    const args = ['test', project, '--artifacts-path', join(BUILD, 'dotnet-test'), '--disable-build-servers'];
    const env = { ...process.env, DOTNET_CLI_UI_LANGUAGE: 'en' };
    const { stdout } = await run('dotnet', args, { env }).catch((error) => error);
    expect(stdout).toMatch(/Passed! +- Failed: +0, Passed: +[1-9]\d*, Skipped: +0,/);
  });
});

describe.skipIf(noWine)(titled('the sidecar as a Windows program', noWine), () => {
  beforeAll(() => prepareWine());

  it('exits by itself when stdin closes, even with a call hanging', () =>
    underWine({ options: { start: 'ZPOST', hang: POST_FAULT } }, async ({ sap, standIn }) => {
      const [target] = await sap.targets();
      const child = spawn('wine', [SIDECAR], { env: { ...process.env, ...standIn.env } });
      const connection = createMessageConnection(child.stdout, child.stdin);
      connection.listen();
      const answer = connection.sendRequest('run', { target, operations: [post] }).catch(() => 'none');
      await firstCommit(sap);

      child.stdin.end();
      const [, signal] = await once(child, 'exit');
      connection.dispose();
      expect([signal, await answer]).toEqual([null, 'none']);
    }));

  it('holds the engine and the session, and lets go of a session that has closed', () =>
    underWine({ options: { sessions: '2' } }, async ({ sap, standIn }) => {
      const [, target] = await sap.targets();
      await sap.values(target, transaction);
      expect(await standIn.references()).toEqual(['GuiApplication', 'GuiSession']);

      await sap.values(target, { op: 'call', member: 'SendCommand', args: ['/i'] }, transaction);
      expect(await standIn.references()).toEqual(['GuiApplication']);
    }));

  it('lets go of a session that closed between two of its calls, at the next discovery', () =>
    underWine({ options: { sessions: '2' } }, async ({ sap, standIn }) => {
      const targets = await sap.targets();
      for (const target of targets) await sap.values(target, transaction);
      const close = { op: 'call', on: '/app/con[0]', member: 'CloseSession', args: ['/app/con[0]/ses[1]'] };
      await sap.values({ engine: targets[0].engine }, close);
      await sap.engines();
      const sessions = async () => (await standIn.references()).filter((name) => name === 'GuiSession');
      await expect.poll(sessions, { timeout: 10_000 }).toHaveLength(1);
    }));

  it('lets go of an engine that has ended', () =>
    underWine({ options: { release: '8.00' } }, async ({ sap, standIn }) => {
      const [target] = await sap.targets();
      await sap.run(target, { op: 'get', member: 'GetObjectTree', args: ['wnd[0]', ['Selected']] });
      expect(await sap.engines()).toEqual([]);
      await expect.poll(() => standIn.references(), { timeout: 10_000 }).toEqual([]);
    }));

  it('goes on discovering past a session that blocks without being busy', () =>
    underWine({ options: { sessions: '2', hang: 'Info.SystemName' } }, async ({ sap }) => {
      const [{ sessions }] = (await sap.engines())[0].connections;
      expect(sessions).toMatchObject([{ busy: false, error: { code: Code.retryLater } }, { info: { number: 2 } }]);
    }));

  // Wine does not draw one process's window for another, so the pixels are not checked.
  it.each([
    ['a Business Client engine', { options: { host: 'business-client' } }],
    ['an embedded window class', { window: { className: 'SAP_FRONTEND_EMBEDDED' } }],
  ])('uses PrintWindow for %s', (_, setting) =>
    underWine(setting, async ({ sap }) => {
      const [target] = await sap.targets();
      const { png, method } = await sap.bridge.request('capture', { target });
      expect(method).toBe('printwindow');
      expect(await sharp(Buffer.from(png, 'base64')).metadata()).toMatchObject({ format: 'png', ...WINDOW_SIZE });
    }),
  );

  it('refuses a window that only Windows knows to be minimised', () =>
    underWine({ window: { minimised: true } }, async ({ sap }) => {
      const [target] = await sap.targets();
      await expect(sap.bridge.request('capture', { target })).rejects.toMatchObject({ code: Code.imageNotSaved });
    }));

  it('shares the stand-in with a VBScript', () =>
    underWine({}, async ({ sap, standIn }) => {
      const script = fileURLToPath(new URL('lookup.vbs', import.meta.url));
      const env = { ...process.env, ...standIn.env };
      const { stdout } = await run('wine', ['cscript', '//nologo', `Z:${script}`, 'MAT-001'], { env });
      expect(stdout.trim()).toBe('High-Grade Steel Plate 10mm');

      const [target] = await sap.targets();
      expect(await sap.values(target, transaction)).toEqual(['MM03']);
    }));
});
