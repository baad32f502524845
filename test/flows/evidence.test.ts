import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { strFromU8, unzipSync } from 'fflate';
import { SaxesParser } from 'saxes';
import { expect, test, vi } from 'vitest';
import { chromiumMissing, openPage } from '../support/browser.ts';
import { auditLog, withPolicy } from '../support/policy.ts';
import { approves, declines, ERAS, startDemo } from '../support/server.ts';
import { ENTER, openMaterial, PURCHASE_ORDERS, SAVE, VENDOR_ITEMS } from '../support/steps.ts';

const change = (text: string, material?: string) => [
  ...openMaterial('MM02', material),
  { set: { Description: text } },
  SAVE,
];

async function record({ flags = [], ...options }: Parameters<typeof startDemo>[0] = {}, naming: object = {}) {
  const sap = await startDemo({ person: approves, flags: ['--output-dir', '.', ...flags], ...options });
  const evidence = (action: string, rest = {}) => sap.call('sap_evidence', { action, ...rest });
  expect((await evidence('start', naming)).isError).toBe(false);
  const stop = async (file = 'record.html') => {
    const reply = await evidence('stop', { file });
    expect(reply.isError, reply.text).toBe(false);
    return { reply: reply.text, path: join(sap.folder, file), ...contentsOf(join(sap.folder, file)) };
  };
  return { ...sap, evidence, stop };
}

/** The text with a bar after each cell or paragraph, and the pictures in order. */
function contentsOf(path: string) {
  const bytes = readFileSync(path);
  if (path.endsWith('.html')) {
    const page = String(bytes).replace(/.*<body>/s, '');
    const text = page.replace(/<\/(t[dh]|p|h\d|figcaption)>/g, '|').replace(/<[^>]*>|(?<=[>|])\n/g, '');
    const pictures = [...page.matchAll(/base64,([^"]+)/g)].map(([, data]) => data);
    return { bytes, pictures, text: text.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code)) };
  }
  const xml = strFromU8(unzipSync(bytes)['word/document.xml']);
  let text = '';
  const parser = new SaxesParser();
  parser.on('text', (part) => (text += part));
  parser.on('closetag', ({ name }) => (text += { 'w:p': '|', 'w:br': '\n' }[name] ?? ''));
  parser.write(xml).close();
  return { bytes, text, pictures: [...(xml.match(/r:embed="[^"]+"/g) ?? [])] };
}

test.each([
  ['docx', ERAS[0]],
  ['html', ERAS[1]],
] as const)('a .%s shows what changed, who agreed and what SAP said', async (format, era) => {
  const audit = auditLog();
  const person = (question: string) => question.includes('Wanted');
  const sap = await record({ era, person, flags: audit.flags }, { title: 'Change <b>&\u0007 東京' });
  await sap.act(...change('Wanted'));
  await sap.act(...change('Not this', 'MAT-002'));
  await sap.act(...change('Locked', 'MAT-013'));
  await sap.act(...openMaterial('MM03'), { read: 'MAKT-MAKTX' });
  const { text, pictures, reply, bytes } = await sap.stop(`record.${format}`);

  expect(text).toMatch(/^\s*Change <b>&. 東京\|.*System\|DEV, client 100, user DEMO\|/);
  expect(text).toMatch(
    /\|5\|MM02: Change Material MAT-001[^|]*\nPress "Save" \(F11\)\|Description: High-Grade Steel Plate 10mm → Wanted\|Approved by the user in a dialog, [^|]+ UTC\|Success [^|]*MAT-001 changed\|/,
  );
  expect(text).toMatch(/→ Not this\|Declined [^|]+\|Not sent to SAP/);
  expect(text).toMatch(/Errors and refusals\|.*locked.*Review\|/s);
  expect(text).toMatch(/Field\|Before\|Entered\|Material\|MAT-001\|MAT-002\|/);
  expect(text).toMatch(/Read on the screen\|[^|]+\|Description\|Wanted\|/);
  expect(text).not.toMatch(/\d\. (Screen changed outside|sap_act stopped)/);
  expect(reply).toContain(`${pictures.length} pictures, 1 commit approved, 1 not approved`);
  expect(new Set(pictures).size).toBeGreaterThan(8);
  const sha256 = createHash('sha256').update(bytes).digest('hex');
  expect([reply, audit.text()]).toEqual(Array(2).fill(expect.stringContaining(sha256)));
});

test('classic tools and grid cells are recorded, and reading a table is no step', async () => {
  const sap = await record({ person: declines });
  await sap.act(...VENDOR_ITEMS);
  await sap.call('sap_table', { offset: 300, limit: 5 });
  await sap.act(...PURCHASE_ORDERS);
  const grid_id = 'wnd[0]/usr/cntlGRID1/shellcont/shell';
  await sap.call('sap_modify_cell', { grid_id, row: 2, column: 'MENGE', value: '77' });
  await sap.call('sap_set_field', { field_id: 'wnd[0]/usr/txtNOPE', value: 'x' });
  const { text } = await sap.stop();
  expect(text.match(/(?<=\|\s*\d+\. )[^|]+/g)).toEqual([
    'Screen at the start',
    'Run the command "/nFBL1N"',
    'Press "Execute" (F8)',
    'Run the command "/nME2M"',
    'Press "Execute" (F8)',
    'Input',
    'sap_set_field stopped',
  ]);
  expect(text).toMatch(/Row 3 [^|]*\|[^|]+\|77\|/);
});

test('masked values are in neither the text nor the pictures', async () => {
  const run = async (value: string, flags: string[]) => {
    const sap = await record({ flags });
    await sap.act(...change(value));
    await sap.act(...openMaterial('MM03'), { read: 'Description' });
    return sap.stop();
  };
  const masks = withPolicy({ mask: ['MAKTX'] });
  const [open, first, second] = await Promise.all([run('First', []), run('First', masks), run('Other', masks)]);
  expect(open.text).toMatch(/Steel Plate.* → First/);
  expect(first.text).toContain('Description: *** → ***');
  expect(first.text).not.toMatch(/Steel Plate|First/);
  expect(first.pictures.length).toBeGreaterThan(5);
  expect(first.pictures).toEqual(second.pictures);
  expect(first.pictures).not.toEqual(open.pictures);
});

test('a password is not kept, whether it is configured or typed', async () => {
  const sap = await record({ env: { SAP_USER: 'DEMO', SAP_PASSWORD: 'demo-password' } });
  await sap.call('sap_connect', { system_description: 'P01 - Production' });
  await sap.call('sap_connect', { system_description: 'D01 - Development System', user: 'OTHER' });
  await sap.act({ set: { 'RSYST-BCODE': 'hunter2' } }, ENTER);
  const { text } = await sap.stop();
  expect(text).toMatch(/Log on\|.*\|Password\|[^|]*\|\*\*\*\|/s);
  expect(text).not.toMatch(/demo-password|hunter2/);
});

test('a blocked transaction is withheld, however it was reached', async () => {
  const sap = await record();
  await sap.act({ transaction: 'SU01' });
  await sap.act({ transaction: 'ZUSER' });
  await sap.snapshot();
  await sap.act({ transaction: 'MM03' });
  const { text, pictures } = await sap.stop();
  expect(text).toMatch(/Problem\|[^|]*SU01.*Next screen\|The policy blocks.*Action on a withheld screen/s);
  expect(text).not.toMatch(/User Maintenance/i);
  // The menu at the start, and MM03.
  expect(pictures).toHaveLength(2);
});

test("a flow's record names the plan, and each row with its own commit", async () => {
  const sap = await record({ flags: withPolicy({ mask: ['MAKTX'] }) });
  await sap.call('sap_flow', { action: 'save', name: 'rename', steps: change('{{Text}}', '{{Material}}') });
  const rows = ['001', '013', '002', '003'].map((number) => `MAT-${number},Hidden ${number}`);
  writeFileSync(join(sap.folder, 'rows.csv'), ['Material,Text', ...rows].join('\n'));
  await sap.call('sap_flow', { action: 'run', name: 'rename', data: 'rows.csv', parallel: 2 });
  const { text, reply } = await sap.stop();
  expect(reply).toContain('3 commits approved, 0 not approved');
  expect(text).toMatch(/Run the flow "rename" for 4 rows[^|]*\nSHA-256: \w{64}[^|]*\|Approved by the user/);
  for (const [row, material] of [
    [2, 1],
    [4, 2],
    [5, 3],
  ])
    expect(text).toMatch(new RegExp(`Sheet row ${row}\n([^|]*\\|){3}Success M3 801: Material MAT-00${material}`));
  expect(text).toMatch(/Sheet row 3\nPress Enter\|Error M3 020/);
  expect(text).toContain('session 2');
  expect(text).not.toMatch(/Hidden|\d\. Screen changed outside/);
});

test('a bad or taken name loses nothing', async () => {
  const sap = await record({}, { file: 'taken.html' });
  await sap.act({ transaction: 'MM03' });
  writeFileSync(join(sap.folder, 'taken.html'), 'mine');
  expect((await sap.evidence('start')).text).toContain('A recording is running');
  expect((await sap.evidence('stop')).text).toContain('already exists');
  expect((await sap.evidence('stop', { file: 'a.pdf' })).text).toContain('.docx or .html');
  expect((await sap.stop()).text).toContain('/nMM03');
  expect(readFileSync(join(sap.folder, 'taken.html'), 'utf8')).toBe('mine');
  expect((await sap.evidence('stop')).text).toContain('Nothing is being recorded');
});

test.each([[[]], [['--detach-on-exit']]])('a client that leaves gets its file all the same: %j', async (flags) => {
  const sap = await record({ flags }, { file: 'left.html' });
  await sap.act({ transaction: 'MM03' });
  await sap.client.close();
  const path = join(sap.folder, 'left.html');
  await vi.waitUntil(() => existsSync(path), 5000);
  expect(contentsOf(path).text).toContain('/nMM03');
});

test('so does one whose terminal is closed', async () => {
  const sap = await record({}, { file: 'closed.html' });
  await sap.act({ transaction: 'MM03' });
  process.kill(sap.pid, 'SIGHUP');
  const path = join(sap.folder, 'closed.html');
  await vi.waitUntil(() => existsSync(path), 5000);
  expect(contentsOf(path).text).toContain('/nMM03');
});

test('a running job is not recorded in part', async () => {
  const sap = await record({ flags: ['--job-after', '0.3'], switches: { 'round-trip-ms': 1000 } });
  expect((await sap.act(...openMaterial('MM03'))).text).toContain('job-1');
  expect((await sap.evidence('stop')).text).toContain('job-1 is still running');
});

test.skipIf(chromiumMissing())('the page shows its pictures, loads nothing, and keeps text as text', async () => {
  const markup = '<img src=x onerror=alert(1)>"';
  const sap = await record({}, { title: markup });
  await sap.act(...change(markup));
  const { path, pictures } = await sap.stop();
  const { page, requests, errors } = await openPage();
  await page.goto(pathToFileURL(path).href);
  expect(await page.getByRole('heading', { level: 1 }).textContent()).toBe(markup);
  expect(await page.getByRole('cell', { name: markup, exact: true }).count()).toBe(1);
  expect(await page.evaluate('[...document.images].map((image) => image.naturalWidth > 0)')).toEqual(
    pictures.map(() => true),
  );
  expect([requests.filter((url) => !url.startsWith('data:')).length, errors]).toEqual([1, []]);
});
