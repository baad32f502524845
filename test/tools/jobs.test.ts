import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { approves, ERAS, startDemo } from '../support/server.ts';
import { VENDOR_ITEMS } from '../support/steps.ts';

const SOON = ['--job-after', '1', '--output-dir', 'out'];
const ENDLESS = { items: 20_000, 'call-ms': 1, start: '*FBL1N KD_BUKRS-LOW=1000' };
const filesOf = (sap) => readdirSync(join(sap.folder, 'out'));
const idIn = ({ text }) => /^job-\d+/.exec(text)?.[0];

async function waitFor(sap, id) {
  let reply;
  do reply = await sap.call('sap_job', { id, action: 'wait' });
  while (idIn(reply));
  return reply;
}

describe.each(ERAS)('with a %s client', (era) => {
  test('a long export reports progress, and cancelling it leaves no file', async () => {
    const sap = await startDemo({ era, switches: ENDLESS, flags: ['--output-dir', 'out'] });
    const cancellation = new AbortController();
    const reports = [];
    const onprogress = (report) => reports.push(report) === 2 && cancellation.abort();
    await expect(
      sap.call('sap_table', { file: 'a.xlsx' }, { signal: cancellation.signal, onprogress }),
    ).rejects.toThrow();
    expect(reports[1].progress).toBeGreaterThan(reports[0].progress);
    expect(reports[1].total).toBe(20_014);
    expect(await sap.snapshot()).toContain('grid of 20014 rows');
    expect(filesOf(sap)).toEqual([]);
  });

  test('a job that needs a person waits for approval, which a wait then asks for', async () => {
    const sap = await startDemo({
      era,
      person: approves,
      flags: SOON,
      switches: { slow: 'StartTransaction', 'slow-ms': 1500 },
    });
    const id = idIn(
      await sap.act(
        { transaction: 'MIGO' },
        { set: { Material: 'MAT-001', Quantity: 5, Plant: '1000' } },
        { click: 'Post' },
      ),
    );
    await vi.waitFor(async () => expect((await sap.call('sap_job', { id })).text).toContain('waiting_for_approval'), {
      timeout: 20_000,
    });
    expect(sap.questions).toEqual([]);
    expect((await waitFor(sap, id)).text).toContain('5000000001');
    expect([sap.questions.length, sap.log().commits.length]).toEqual([1, 1]);
  });
});

test('a job holds its session, tells its progress, and can be cancelled', async () => {
  const sap = await startDemo({ switches: ENDLESS, flags: SOON });
  const id = idIn(await sap.call('sap_table', { file: 'a.csv' }));
  expect(await sap.snapshot()).toContain(`held by ${id} (sap_table)`);
  await vi.waitFor(
    async () => expect((await sap.call('sap_job')).text).toMatch(/running after \d+ s, \d+ of 20014 lines read/),
    { timeout: 20_000 },
  );
  await sap.call('sap_job', { id, action: 'cancel' });
  expect((await waitFor(sap, id)).text).toContain('cancelled');
  expect([filesOf(sap), (await sap.call('sap_snapshot')).isError]).toEqual([[], false]);
});

test("a job's result is kept for the wait", async () => {
  const sap = await startDemo({ switches: { items: 50, slow: 'SendVKey', 'slow-ms': 2500 }, flags: SOON });
  const id = idIn(await sap.act(...VENDOR_ITEMS));
  expect((await waitFor(sap, id)).text).toContain('50 items displayed');
  expect((await sap.call('sap_job', { id })).text).toMatch(/: done\n[^]*50 items displayed/);
  expect((await sap.call('sap_job', { id: 'job-99' })).isError).toBe(true);
});

test('a job whose result is an error is listed as failed', async () => {
  const sap = await startDemo({ switches: { slow: 'StartTransaction', 'slow-ms': 1500 }, flags: SOON });
  const id = idIn(await sap.act({ transaction: 'MM03' }, { click: 'No such button' }));
  expect((await waitFor(sap, id)).isError).toBe(true);
  expect((await sap.call('sap_job')).text).toBe(`${id} (sap_act): failed`);
});

test('a server that is stopped in the middle of an export leaves no file', async () => {
  const sap = await startDemo({ switches: ENDLESS, flags: SOON });
  await sap.call('sap_table', { file: 'a.csv' });
  await vi.waitFor(() => expect(filesOf(sap)).toHaveLength(1), { timeout: 20_000 });
  await sap.client.close();
  await vi.waitFor(() => expect(filesOf(sap)).toEqual([]), { timeout: 20_000 });
});
