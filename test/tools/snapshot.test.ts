import { expect, test } from 'vitest';
import { grid, gridId, line, mainWindow, part, startScene } from '../support/scenes.ts';
import { startDemo } from '../support/server.ts';
import { openMaterial } from '../support/steps.ts';

test('checkboxes are read one by one, so SAP GUI 8.00 lives on', async () => {
  const content = [part('chkA', 'Parked', { Selected: true }), part('chkB', 'Noted')];
  const sap = await startScene([mainWindow(content)], {}, { switches: { release: '8.00' } });
  expect(await sap.snapshot()).toMatch(/Parked = true\ne\d+ Noted = false/);
});

test('a grid shows its size and columns, and a further snapshot keeps to the call budget', async () => {
  const columns = Array.from({ length: 20 }, (_, index) => ({ name: `C${index}`, title: `Title ${index} ` }));
  const grids = { [gridId()]: { columns, rows: [columns.map(() => 'x')] } };
  const sap = await startScene([mainWindow([part('chkA', 'A'), grid()])], { grids });
  expect(await sap.snapshot()).toContain('grid of 1 rows. Columns: Title 0 (C0), Title 1 (C1)');
  const before = sap.log().calls.length;
  expect(await sap.snapshot()).toContain('Title 19 (C19)');
  const calls = sap.log().calls.slice(before);
  expect(calls).toHaveLength(2);
  expect(calls[0] + calls[1]).toBeLessThanOrEqual(20 + 1 + 10);
});

test('a screen past 8 KB comes in pages that miss nothing', async () => {
  const fields = Array.from({ length: 600 }, (_, row) =>
    line(row, part(`lblF${row}`, `Field number ${row}`), part(`txtF${row}`, 'värde')),
  );
  const sap = await startScene([mainWindow(fields.flat())]);
  const seen = [];
  for (let offset = 0; !Number.isNaN(offset); ) {
    const { text } = await sap.call('sap_snapshot', { offset });
    expect(Buffer.byteLength(text)).toBeLessThan(8000);
    seen.push(...[...text.matchAll(/Field number (\d+)/g)].map(([, row]) => Number(row)));
    offset = Number(/with offset (\d+)/.exec(text)?.[1]);
  }
  expect(seen).toEqual(fields.map((_, row) => row));
});

test('scope shows the menu, a box or a field', async () => {
  const sap = await startDemo();
  await sap.act(...openMaterial('MM02'));
  expect(await sap.snapshot('menu')).toMatch(/^Material > .*Save/m);
  const box = await sap.snapshot('General Data');
  expect([box.includes('Material Group'), box.includes('Gross weight')]).toEqual([true, false]);
  expect(await sap.snapshot('Description')).toMatch(/ID wnd\[0\]\/usr\/.*txtMAKT-MAKTX/);
});
