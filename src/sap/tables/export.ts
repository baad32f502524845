// SAP's own export of a grid to a tab-separated file: a few dozen calls in place of one for each cell.
import { createReadStream, existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Key } from '../../guard/standard.ts';
import { applyWrites, prepareWrites } from '../actions/fields.ts';
import { closePopups, sendKey } from '../actions/press.ts';
import { chooseFromMenu, controlButtons } from '../actions/toolbar.ts';
import { Batch } from '../batch.ts';
import type { Driver } from '../driver.ts';
import { explain, SapError } from '../errors.ts';
import { FIELDS } from '../screen/targets.ts';
import { type Grid, shownOf } from './grid.ts';
import { current } from './scrolling.ts';
import { type Column, type Line, type Reading, range, skipper } from './table.ts';

const FILE_NAME = 'export.txt';
const UTF_8 = '4110';
const TEXT_WITH_TABS = 'radSPOPLI-SELFLAG[1,0]';
const LIST_PROGRAMS = ['SAPLSLVC_FULLSCREEN', 'SAPLKKBL'];
const SAMPLES = 8;
const ROWS_A_SAMPLE = 3;
const PAGE_SIZE = 500;

/** The grid's lines by SAP's export. If that fails or differs from the grid, `onFallback` is told and cells are read. */
export async function* exportedLines(
  driver: Driver,
  grid: Grid,
  columns: Column[],
  onFallback: (reason: string) => void,
  reading: Reading = {},
): AsyncGenerator<Line[]> {
  const folder = await mkdtemp(join(tmpdir(), 'sapwright-'));
  const { level } = driver.screen;
  try {
    const read = (): AsyncGenerator<Line[]> => linesIn(join(folder, FILE_NAME), grid, columns);
    try {
      await runExport(driver, grid, folder);
      await verify(grid, columns, read());
    } catch (error) {
      const reason = explain(error);
      if (!reason || !driver.canShow) throw error;
      await closePopups(driver, level);
      onFallback(reason);
      return yield* grid.lines(columns, reading);
    }
    const wanted = skipper(reading.skip);
    for await (const page of read()) {
      driver.work.signal.throwIfAborted();
      driver.work.progress(page.at(-1)?.row ?? 0, grid.lineCount, 'lines read');
      yield wanted(page);
    }
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function runExport(driver: Driver, grid: Grid, folder: string): Promise<void> {
  const expectPopup = (program: string): void => {
    const { screen } = driver;
    if (screen.program === program) return;
    throw new SapError(
      screen.message
        ? `SAP answered ${JSON.stringify(screen.message.text)}.`
        : `SAP showed ${JSON.stringify(screen.title)}, which is not the expected dialog.`,
    );
  };
  const button = (await controlButtons(driver, current(driver, grid.id))).find(({ code }) => code === '&MB_EXPORT');
  if (button) await chooseFromMenu(driver, button, ['&PC']);
  else if (LIST_PROGRAMS.includes(driver.screen.program)) {
    const batch = new Batch();
    batch.root.call('SendCommand', '%pc');
    await driver.act({ kind: 'command', text: '%pc' }, batch);
  } else throw new SapError('This grid offers no export.');

  expectPopup('SAPLSPO5');
  const format = driver.screen.elements.find(({ id }) => id.endsWith(TEXT_WITH_TABS));
  if (!format) throw new SapError('The dialog does not offer text with tabs.');
  await applyWrites(driver, await prepareWrites(driver, [[format, true]]));
  await sendKey(driver, Key.enter);

  expectPopup('SAPLSFES');
  const values = Object.entries({ DY_PATH: folder, DY_FILENAME: FILE_NAME, DY_FILE_ENCODING: UTF_8 });
  await applyWrites(
    driver,
    await prepareWrites(
      driver,
      values.map(([name, value]) => [driver.targets.one(name, FIELDS), value]),
    ),
  );
  await sendKey(driver, Key.enter);
  if (!existsSync(join(folder, FILE_NAME)))
    throw new SapError(`SAP wrote no file. ${driver.screen.message?.text ?? ''}`.trim());
}

/** The file has a page heading, the titles, then the lines. Its first column holds a star for each total level. */
async function* linesIn(file: string, grid: Grid, columns: Column[]): AsyncGenerator<Line[]> {
  const positions = columns.map(({ name }) => grid.columns.findIndex((column) => column.name === name) + 1);
  const input = createReadStream(file, 'utf8');
  let page: Line[] = [];
  let row = -1;
  try {
    for await (const text of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
      const [stars = '', ...rest] = text.split('\t');
      const fits = rest.length === grid.columns.length && /^\**$/.test(stars.trim());
      if (!fits && row >= 0 && text)
        throw new SapError(`Line ${row + 1} of SAP's file does not have the grid's columns.`);
      if (!fits || row++ < 0) continue;
      page.push({
        row: row - 1,
        level: stars.trim().length,
        cells: positions.map((position) => shownOf(rest[position - 1] ?? '')),
        selected: grid.shape.selectedRows.has(row - 1),
      });
      if (page.length < PAGE_SIZE) continue;
      yield page;
      page = [];
    }
    yield page;
  } finally {
    input.destroy();
  }
}

async function verify(grid: Grid, columns: Column[], file: AsyncIterable<Line[]>): Promise<void> {
  const lastTop = Math.max(0, grid.lineCount - ROWS_A_SAMPLE);
  const tops = [...new Set(range(0, SAMPLES).map((sample) => Math.round((sample * lastTop) / (SAMPLES - 1))))];
  await grid.showColumns(columns);
  const pages = await grid.pagesAt(tops, columns, ROWS_A_SAMPLE).finally(() => grid.restoreScroll());
  const samples = new Map(pages.flat().map((line) => [line.row, line]));

  let count = 0;
  const totals: Line[] = [];
  for await (const page of file) {
    count += page.length;
    for (const line of page) {
      if (line.level > 0) totals.push(line);
      const sample = samples.get(line.row);
      if (sample && JSON.stringify([sample.level, sample.cells]) !== JSON.stringify([line.level, line.cells])) {
        throw new SapError(`Line ${line.row + 1} of SAP's file differs from the grid.`);
      }
    }
  }
  if (count !== grid.lineCount) throw new SapError(`SAP's file has ${count} lines, and the grid ${grid.lineCount}.`);
  const rows = totals.map(({ row }) => row);
  if ((await grid.levels(rows)).includes(0)) throw new SapError("SAP's file marks a record as a total.");
  await grid.noteClosedGroups();
}
