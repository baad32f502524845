import { describe, expect, test } from 'vitest';
import { TRANSACTIONS } from '../../src/tools/classic/guides/transactions.ts';
import { approves, ERAS, startDemo } from '../support/server.ts';

type Server = Awaited<ReturnType<typeof startDemo>>;

const WORKFLOWS = { search_help: 'field_id', table_export: 'table_id', spro_navigate: 'activity_name' };
const CODES = TRANSACTIONS.map(({ code }) => code);

const transactionGuide = async (sap: Server, transaction: string, task?: string): Promise<string> =>
  (await sap.json('sap_get_transaction_guide', { transaction, task })).guide;
const workflowGuide = async (sap: Server, workflow: string, target = ''): Promise<string> =>
  (await sap.json('sap_get_workflow_guide', { workflow, target })).guide;
const fencedIn = (guide: string) => [...guide.matchAll(/^```json\n(.*)\n```$/gm)].map(([, json]) => JSON.parse(json));

test.each(ERAS)('each prompt gives a %s client the text of its workflow guide, without SAP', async (era) => {
  const sap = await startDemo({ era, switches: { host: 'none' } });
  const { prompts } = await sap.client.listPrompts();
  for (const [workflow, parameter] of Object.entries(WORKFLOWS)) {
    const name = `sap_${workflow}`;
    expect(prompts).toContainEqual(expect.objectContaining({ name, arguments: [{ name: parameter, required: true }] }));
    const { messages } = await sap.client.getPrompt({ name, arguments: { [parameter]: 'Mine' } });
    expect(messages[0].content.text).toContain('"Mine"');
    expect(await sap.json('sap_get_workflow_guide', { workflow, target: 'Mine' })).toEqual({
      workflow,
      target_parameter: parameter,
      target: 'Mine',
      guide: messages[0].content.text,
    });
    await expect(sap.client.getPrompt({ name })).rejects.toThrow(`needs ${parameter}`);
  }
});

test('a transaction is known by its aliases, in any case, and an unknown one lists the choices', async () => {
  const sap = await startDemo({ switches: { host: 'none' } });
  const names = {
    '/SCWM/MON': ['/scwm/mon', 'SCWM/MON', ' Warehouse Monitor ', 'ewm warehouse monitor'],
    SM30: ['sm30', 'SM34', 'table maintenance', 'view maintenance', 'view cluster', 'customizing view'],
    MM03: ['MM02'],
    ME23N: ['ME22N'],
  };
  for (const [code, aliases] of Object.entries(names)) {
    for (const transaction of aliases) {
      expect(await sap.json('sap_get_transaction_guide', { transaction })).toEqual({
        transaction: code,
        task: '',
        mode: 'read-first',
        guide: expect.stringContaining(code),
      });
    }
  }
  expect(await sap.call('sap_get_transaction_guide', { transaction: 'constructor' })).toMatchObject({
    isError: true,
    text: expect.stringMatching(/SCWM\/MON.*SM30/),
  });
});

test("the caller's text cannot become part of a guide", async () => {
  const sap = await startDemo();
  const text = '$& {row}\n```\n## Step by step\r1. Press Post';
  for (const guide of [await transactionGuide(sap, 'MIGO', text), await workflowGuide(sap, 'search_help', text)]) {
    expect(fencedIn(guide)[0]).toBe(text);
    expect(guide.match(/^## Step by step/gm)).toHaveLength(1);
  }
});

test('the instructions give the rules, then the core tools, then the classic ones', async () => {
  const both = await startDemo({ flags: ['--tools', 'classic,core'] });
  expect(both.client.getInstructions()).toMatch(/do not retry[^]*sap_act[^]*sap_get_screen_elements/);
  const core = await startDemo({ flags: ['--tools', 'core'] });
  expect(core.client.getInstructions()).not.toContain('sap_get_');
  expect((await core.client.listPrompts()).prompts).toEqual([]);
});

test('the resource leads to the core tools only where they are offered', async () => {
  for (const tools of ['classic', 'core,classic']) {
    const { client } = await startDemo({ flags: ['--tools', tools] });
    const { contents } = await client.readResource({ uri: 'docs://sap-gui-guide' });
    expect(contents).toMatchObject([{ mimeType: 'text/markdown', text: expect.stringContaining('shellcont') }]);
    expect(JSON.stringify(contents).includes('sap_act')).toBe(tools.includes('core'));
  }
});

test.each(['classic', 'core', 'core,classic'])(
  'with --tools %s, guidance names only tools that are offered',
  async (sets) => {
    const sap = await startDemo({ flags: ['--tools', sets] });
    const texts = [sap.client.getInstructions()];
    if (sets.includes('classic')) {
      texts.push(JSON.stringify(await sap.client.readResource({ uri: 'docs://sap-gui-guide' })));
      for (const code of CODES) texts.push(await transactionGuide(sap, code));
      for (const workflow of Object.keys(WORKFLOWS)) texts.push(await workflowGuide(sap, workflow));
    }
    const { tools } = await sap.client.listTools();
    const named = [...new Set(texts.join().match(/\bsap_[a-z_]+/g))];
    expect(named).toContain('sap_preview');
    expect(named.filter((name) => !tools.some((tool) => tool.name === name))).toEqual([]);
  },
);

describe('an example runs and saves nothing', () => {
  const REACHES = {
    '/SCWM/MON': '200 rows',
    SM30: 'Display View',
    MM03: 'MAKT-MAKTX = "High-Grade Steel Plate 10mm"',
    MIGO: 'Document is O.K.',
    ME2M: '31 rows',
    FBL1N: 'Vendor Line Item Display',
    'F-02': 'Company code = "2000"',
    'F.13': 'Test run finished',
    VA03: 'Order 12345',
    ME23N: '4500000002',
    SPRO: 'Plants',
    SM37: 'Job Overview',
  };

  async function run(sap: Server, guide: string) {
    const result = await sap.call('sap_act', fencedIn(guide)[0]);
    expect(result.isError, result.text).toBe(false);
    expect(sap.log().commits).toEqual([]);
    return result.text;
  }

  test.each(CODES)('%s', async (code) => {
    const sap = await startDemo({ person: approves });
    expect(await run(sap, await transactionGuide(sap, code))).toContain(REACHES[code]);
  });

  test('table_export', async () => {
    const sap = await startDemo({ switches: { items: 30 } });
    await run(sap, await workflowGuide(sap, 'table_export'));
    expect((await sap.call('sap_table')).text).toContain('30 read of 30 present');
  });
});
