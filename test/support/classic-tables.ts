import { expect } from 'vitest';
import { startClassic, USR } from './classic.ts';
import { grid, gridId, mainWindow, sceneFile } from './scenes.ts';

export const GRID = gridId();
export const COUNTRIES = `${USR}/tblSAPL0SAPTCTRL_V_T005`;
export const LAND = 'V_T005-LAND1';

export const errorWith = (text: string | RegExp) => ({ error: expect.stringMatching(text) });

/** A server whose table tools all address the table `id`. */
export function onTable(sap, id: string) {
  const table = (name: string, rest = {}) => sap.json(name, { table_id: id, ...rest });
  const alv = (name: string, rest = {}) => sap.json(name, { grid_id: id, ...rest });
  const rows = (rest = {}) => table('sap_read_table', rest);
  const column = async (name: string, rest = {}) =>
    (await rows({ columns: name, start_row: 0, max_rows: 500, ...rest })).data.map((row) => row[name]);
  const sent = (member: string) => sap.log().actions.filter((action) => action.member === member);
  return { ...sap, table, alv, rows, column, sent };
}

/** ME2M's list. */
export async function startOrders(release: string, { switches = {}, ...options } = {}) {
  return onTable(await startClassic(release, { ...options, switches: { start: '*ME2M', ...switches } }), GRID);
}

export async function openView(sap, view: string, button = 'SHOW_PUSH') {
  await sap.start('SM30');
  await sap.set(`${USR}/ctxtVIEWNAME`, view);
  await sap.json('sap_press_button', { button_id: `${USR}/btn${button}` });
}

/** V_T005 in change mode. */
export async function startCountries(release: string, options = {}) {
  const sap = await startClassic(release, options);
  await openView(sap, 'V_T005', 'UPDATE_PUSH');
  return onTable(sap, COUNTRIES);
}

export async function startFixedGrid(release: string, names: string[], rows: string[][], rest = {}) {
  const columns = names.map((name) => ({ name, title: name, type: 'string' }));
  const scene = sceneFile([mainWindow([grid()])], { grids: { [GRID]: { columns, rows, ...rest } } });
  return onTable(await startClassic(release, { flags: ['--demo-scene', scene] }), GRID);
}
