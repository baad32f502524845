import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CAPTURES } from '../../scripts/captures.ts';
import { mainWindow, part, startScene } from '../support/scenes.ts';
import { startDemo } from '../support/server.ts';

const nodes = (node) => [node, ...(node.children ?? []).flatMap(nodes)];
const lastWritten = (sap) =>
  sap
    .log()
    .actions.at(-1)
    .id.replace(/.*\/c?txt/, '');

describe.skipIf(!existsSync(CAPTURES))('the captured Create Person screen', () => {
  const file = join(CAPTURES, 'bp-create-person.tree.json');
  const start = (release = '8.10') => startDemo({ flags: ['--demo-scene', file], switches: { release } });

  test.each(['8.10', '7.60'])('fits 3,500 bytes with every input field and tab, on %s', async (release) => {
    const sap = await start(release);
    const snapshot = await sap.snapshot();
    expect(Buffer.byteLength(snapshot)).toBeLessThanOrEqual(3500);

    const all = nodes(JSON.parse(readFileSync(file, 'utf8')).children[0]).map(({ properties }) => properties);
    const inputs = all.filter(({ Type, Changeable }) => /TextField|ComboBox/.test(Type) && Changeable === 'true');
    const refs = [...snapshot.matchAll(/^ ?(e\d+) .* = "/gm)].map(([, ref]) => ref);
    const ids = [];
    for (const ref of refs) ids.push(/^ID (.*)/m.exec(await sap.snapshot(ref))?.[1]);
    expect(ids).toEqual(inputs.map(({ Id }) => Id.slice(Id.indexOf('wnd'))));
    for (const tab of all.filter(({ Type }) => Type === 'GuiTab')) expect(snapshot).toContain(tab.Text);
  });

  test('each label leads to its field', async () => {
    const sap = await start();
    const fields = {
      Nachname: 'BUT000-NAME_LAST',
      ' vorname ': 'BUT000-NAME_FIRST',
      Straße: 'ADDR2_DATA-STREET',
      Hausnummer: 'ADDR2_DATA-HOUSE_NUM1',
      Ort: 'ADDR2_DATA-CITY1',
      'Postleitzahl des Orts': 'ADDR2_DATA-POST_CODE1',
      'Suchbegriff 2': 'BUS000FLDS-BU_SORT2_TXT',
      'Land/Region': 'ADDR2_DATA-COUNTRY',
      Region: 'ADDR2_DATA-REGION',
      Sprache: 'BUS000FLDS-LANGU',
      'Adresse gültig bis': 'BUS000FLDS-ADDR_VALID_TO',
    };
    for (const [label, name] of Object.entries(fields)) {
      expect((await sap.act({ set: { [label]: 'Müller' } })).isError, label).toBe(false);
      expect(lastWritten(sap)).toBe(name);
    }
    expect((await sap.act({ read: ['Anlegen in GP-Rolle'] })).text).toContain('= "GPartner allgemein"');
  });

  test.each([
    ['Postleitzahl/Ort', /POST_CODE1.*CITY1/],
    ['Postleitzahl', /POST_CODE1.*POST_CODE2/],
    ['Telefon', /SZA7_D0400-TEL_NUMBER.*SZA11_0100-TEL_NUMBER/],
  ])('%s is not guessed', async (label, candidates) => {
    const sap = await start();
    expect(await sap.act({ set: { [label]: '1' } })).toMatchObject({
      isError: true,
      text: expect.stringMatching(candidates),
    });
    expect(sap.log().actions).toEqual([]);
  });
});

test.skipIf(!existsSync(CAPTURES))(
  'the captured add-on screen, which has no geometry, pairs labels by their order',
  async () => {
    const prefixes = { Label: 'lbl', TextField: 'txt', CTextField: 'ctxt', CheckBox: 'chk', Box: 'box' };
    const outline = readFileSync(join(CAPTURES, 'docked-tree-namespaced.outline.txt'), 'utf8');
    const fields = [...outline.matchAll(/Gui(Label|C?TextField|CheckBox|Box)\[(.*?)\]: '(.*?)'/g)].map(
      ([, type, name, text]) => part(prefixes[type] + name, text, { Changeable: false }),
    );
    const window = mainWindow([part('subSUBSCREEN:/NA2/SAPLDCS_UI_PROJECT:1000', '', {}, ...fields)]);
    window.children.unshift(part('shellcont', '', { Type: 'GuiDockShell' }, part('shell', 'SAP.TableTreeControl.1')));
    const sap = await startScene([window]);
    const { text } = await sap.act({
      read: ['Taskgruppe (TG)', 'Übergeordnete TG', 'Projekt-ID', 'Status', 'Geerbt'],
    });
    expect(text).toContain(
      'Taskgruppe (TG) = "101000", Übergeordnete TG = "100000", Projekt-ID = "DEMO_PROJECT", Status = "inaktiv", Geerbt = false',
    );
    expect(text).toMatch(/e\d+ tree[^]*"101000" "Initialization"[^]*# Watchdog\n e\d+ Status: "inaktiv"/);
  },
);
