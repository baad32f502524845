import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Code } from '../../bridge/errors.ts';
import { findings, sapwright } from '../support/cli.ts';
import { readLog, scratchFolder } from '../support/server.ts';

const demo = (...switches: string[]) => ['--demo', ...switches.flatMap((each) => ['--demo-option', each])];

async function doctor(flags: string[], folder?: string) {
  const { code, stdout } = await sapwright(['doctor', ...flags], { folder });
  return { code, stdout, checks: findings(stdout) };
}

/** The flags for a sidecar that gives these answers, and then the last again. */
function discovering(...results: object[]) {
  const file = join(scratchFolder(), 'recording.jsonl');
  const answers = results.map((result) => ({ method: 'discover', params: { host: true }, result }));
  const lines = [{ format: 'sapwright-recording', version: 1 }, ...answers];
  writeFileSync(file, lines.map((line) => JSON.stringify(line)).join('\n'));
  return ['--replay', file];
}

describe('doctor', () => {
  it('checks in order, and lists the sessions of every engine', async () => {
    const folder = scratchFolder();
    const { code, checks } = await doctor([...demo('host=both'), '--profile', 'analyst', '--audit-log', 'a'], folder);
    expect(Object.entries(checks)).toEqual([
      ['Sidecar', 'ok The simulator answers in its place. This is not SAP.'],
      ['SAP GUI', 'ok Found SAPGUI, SAPGUISERVER-1A2C.'],
      ['Elevation', 'skip There is no Windows to ask.'],
      ['Client scripting', 'ok Scripting is on.'],
      ['Server scripting', 'ok Scripting is allowed.'],
      ['Release', 'ok SAP GUI 8.10 patch 3.'],
      ['Policy', 'ok Profile analyst; preset default.'],
      ['Sapiom', expect.stringMatching(/^note Not signed in.*Fix: .*sapiom_authenticate/)],
      ['Sessions', 'ok DEV/100 DEMO in SESSION_MANAGER PRD/100 DEMO in SESSION_MANAGER'],
    ]);
    expect([code, readdirSync(folder)]).toEqual([0, []]);
  });

  it.each([
    [['--bridge-command', 'no-such-program'], 'Sidecar', /^FAIL .*could not be started.*Fix: .*in-process/, 1],
    [demo('host=none'), 'SAP GUI', /^FAIL .*Fix: Start SAP Logon/, 1],
    [demo('scripting=client-off'), 'Client scripting', /^FAIL .*Fix: .*Accessibility & Scripting/, 1],
    [demo('scripting=off'), 'Server scripting', /^FAIL .*D01.*Fix: .*sapgui\/user_scripting to TRUE/, 1],
    [demo('scripting=read-only'), 'Server scripting', /^note .*read-only in DEV.*Fix:/, 0],
    [demo('release=7.70', 'patch=2'), 'Release', /^note SAP GUI 7.70 patch 2.*element by element/, 0],
    [[...demo(), '--policy-file', 'absent.json'], 'Policy', /^FAIL .*absent.json cannot be used/, 1],
    [[...demo(), '--audit-log', 'absent/audit.jsonl'], 'Policy', /^FAIL The audit log .* cannot be written/, 1],
    [demo('sessions=0'), 'Sessions', /^FAIL No session.*Fix: Log on/, 1],
  ])('with %j, first points at %s', async (flags, name, finding, exitCode) => {
    const { code, checks } = await doctor([...flags, '--tools', 'core']);
    expect(Object.entries(checks).find(([, text]) => /^(FAIL|note)/.test(text))).toEqual([
      name,
      expect.stringMatching(finding),
    ]);
    expect(code).toBe(exitCode);
  });

  it.each([
    [false, true, /^FAIL This program does not run as administrator; saplogon.exe does\. Fix/],
    [true, false, /^FAIL This program runs as administrator; saplogon.exe does not\. Fix/],
    [false, null, /^FAIL .*another user/],
    [false, false, /^ok/],
  ])('tells elevation %s from that of SAP Logon, %s', async (elevated, theirs, finding) => {
    const host = { elevated, programs: [{ name: 'saplogon.exe', elevated: theirs }], settings: {} };
    const { checks } = await doctor(discovering({ engines: [], host }));
    expect(checks['SAP GUI']).toMatch(/^FAIL saplogon.exe is running, but cannot be reached/);
    expect(checks.Elevation).toMatch(finding);
  });

  it('waits for a person to confirm the scripting notice, but not for ever', async () => {
    const engine = { name: 'SAPGUI', connections: [] };
    const asking = { engines: [{ ...engine, error: { code: Code.retryLater, message: 'held' } }] };
    const confirmed = { engines: [{ ...engine, version: { major: 8000, patch: 1 } }] };
    expect((await doctor(discovering(asking, asking, confirmed))).checks['Client scripting']).toMatch(/^ok/);
    const { checks } = await doctor([...discovering(asking), '--bridge-timeout', '1']);
    expect(checks['Client scripting']).toMatch(/^FAIL SAP GUI does not answer/);
  });

  it('finds a stored Sapiom key, and does not show it', async () => {
    const folder = scratchFolder();
    mkdirSync(join(folder, '.sapiom'));
    const environments = { production: { credentials: { apiKey: 'sk_secret' } } };
    writeFileSync(join(folder, '.sapiom', 'credentials.json'), JSON.stringify({ environments }));
    const { checks, stdout } = await doctor(demo(), folder);
    expect(checks.Sapiom).toBe('ok A key for production is stored.');
    expect(stdout).not.toContain('sk_secret');
  });
});

describe('doctor --live', () => {
  async function live(flags: string[], folder = scratchFolder()) {
    const output = join(folder, 'out');
    const { code } = await doctor(['--live', '--output-dir', output, ...flags], folder);
    return { code, report: readFileSync(join(output, readdirSync(output)[0]), 'utf8') };
  }

  it.each(['release=8.00', 'release=7.60', 'scripting=read-only', 'host=business-client'])(
    'only reads, and finds nothing different with %s',
    async (option) => {
      const log = join(scratchFolder(), 'sap.jsonl');
      const { code, report } = await live([...demo(option, 'start=FBL1N'), '--demo-log', log]);
      expect(report).toMatch(/\n\d\d as expected, 0 different/);
      expect(report).not.toMatch(/\b(DEV|PRD|DEMO|D01|FBL1N)\b/);
      expect(readLog(log)).toMatchObject({ actions: [], commits: [] });
      expect(code).toBe(0);
    },
  );

  it('reports what differs, without any text that SAP GUI gave', async () => {
    const folder = scratchFolder();
    const [recorded, changed] = [join(folder, 'recorded.jsonl'), join(folder, 'changed.jsonl')];
    await live(['--demo-scene', join(import.meta.dirname, '../contract/grid-scene.json'), '--record', recorded]);
    const other = readFileSync(recorded, 'utf8')
      .replace(/"code":614,"message":"[^"]*"/, '"code":613,"message":"SECRET"')
      .replace(/"(Text|Name|Tooltip|Key|title|user|system|client|description)":"[^"]*"/g, '"$1":"SECRET"')
      .replace('"Text":"SECRET"', '"Text":"SECRET too"');
    writeFileSync(changed, other);

    const { code, report } = await live(['--replay', changed]);
    expect(report.split('\n').filter((line) => line.startsWith('DIFFERS'))).toEqual([
      'DIFFERS  An index past the end: error 613, expected error 614',
      'DIFFERS  Properties that a walk reads differently: GuiMainWindow.Text, expected none',
    ]);
    expect(report).toContain('ok       GridView.ColumnOrder: list');
    expect(report).not.toMatch(/SECRET|BELNR|wnd\[/);
    expect(code).toBe(1);
  });

  it('leaves a blocked screen unread', async () => {
    const { code, report } = await live(demo('start=SU01'));
    expect(report).toContain('The policy blocks this screen.\n\n0 as expected');
    expect(code).toBe(1);
  });

  it('still writes its report when SAP GUI hangs', async () => {
    const { code, report } = await live([...demo('hang=IsVKeyAllowed'), '--bridge-timeout', '0.5']);
    expect(report).toContain('DIFFERS  The members check ended: hung');
    expect(code).toBe(1);
  });
});
