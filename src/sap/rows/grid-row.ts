import { OutcomeUnknown } from '../../../bridge/errors.ts';
import { MASK } from '../../../bridge/secrets.ts';
import { checkText, type FieldInput, isSameText, noteTyped } from '../actions/fields.ts';
import { Batch, type Handle } from '../batch.ts';
import type { Driver } from '../driver.ts';
import { SapError } from '../errors.ts';
import { type Grid, shownOf } from '../tables/grid.ts';
import type { Column } from '../tables/table.ts';
import { textToType } from '../values/input.ts';
import { checkKey, type Found, type Row, rowLabel } from './row.ts';

export class GridRow implements Row {
  constructor(
    private readonly driver: Driver,
    private readonly grid: Grid,
    private found: Found,
  ) {}

  async set(inputs: [Column, FieldInput][]): Promise<(string | boolean)[]> {
    const { driver, grid } = this;
    const { row } = this.found;
    const [cells, { batch, control }] = await this.prepare(
      inputs.map(([column]) => column),
      (control) =>
        inputs.map(([column, input]) => {
          const ask = (member: string): Handle => control.get(member, row, column.name);
          return {
            column,
            input,
            type: ask('GetCellType'),
            changeable: ask('GetCellChangeable'),
            length: ask('GetCellMaxLength'),
            before: ask('GetCellValue'),
          };
        }),
    );
    const writes: { column: Column; before: string | boolean; value: string | boolean; done: Handle; after: Handle }[] =
      [];
    for (const { column, input, type, changeable, length, before } of cells) {
      noteTyped(driver, input, driver.session.masks.hidesColumn(grid.id, column.name));
      const name = `The cell ${column.name} of row ${row + 1}`;
      const isCheckbox = type.text.toLowerCase() === 'checkbox';
      // SAP GUI would take a tick for a plain cell and silently do nothing.
      if (isCheckbox !== (typeof input === 'boolean'))
        throw new SapError(`${name} ${isCheckbox ? 'takes true or false' : 'is not a checkbox'}.`);
      if (!changeable.flag) throw new SapError(`${name} is locked for input.`);
      const value =
        typeof input === 'boolean' ? input : checkText(name, await textToType(driver, input), length.optional?.number);
      const done = control.call(isCheckbox ? 'ModifyCheckBox' : 'ModifyCell', row, column.name, value);
      const after = control.get(isCheckbox ? 'GetCellCheckBoxChecked' : 'GetCellValue', row, column.name);
      writes.push({ column, before: isCheckbox ? before.text === 'X' : before.text.trim(), value, done, after });
    }
    const group = rowLabel(this.found);
    const note = (noted: typeof writes, doubt = ''): void => {
      for (const { column, before, value } of noted) {
        const masked = driver.session.masks.hidesColumn(grid.id, column.name) || undefined;
        const change = { group, label: (column.title || column.name) + doubt, before, after: value, masked };
        driver.session.history.changes.noteCell(`${grid.id} ${row} ${column.name}`, change);
        driver.witness?.entered(driver, change);
      }
    };
    try {
      await driver.act({ kind: 'edit', label: group }, batch, () => note(writes.filter(({ done }) => !done.failed)));
    } catch (error) {
      // No later screen shows whether it arrived, and a save would write it.
      if (error instanceof OutcomeUnknown) note(writes, ' (may not have arrived)');
      throw error;
    }
    const lost = writes.find(({ value, after }) => after.text !== MASK && !isSameText(after.text, String(value)));
    if (lost)
      throw new SapError(
        `The cell ${lost.column.name} holds ${JSON.stringify(lost.after.text)} after ${JSON.stringify(lost.value)} was written to it.`,
      );
    const now = (column: Column): string | undefined =>
      writes.find((write) => write.column === column)?.after.text.trim();
    this.found = { row, key: this.found.key.map(([column, shown]) => [column, now(column) ?? shown]) };
    return writes.map(({ value, after }) => (typeof value === 'boolean' ? value : after.text.trim()));
  }

  async select(how: boolean | 'only'): Promise<void> {
    const { row } = this.found;
    const [, { batch, control }] = await this.prepare([], () => {});
    const others = how === 'only' ? [] : [...this.grid.shape.selectedRows].filter((other) => other !== row);
    // Moving the current cell can drop the selection, so it comes first.
    if (how) control.call('SetCurrentCell', row, this.grid.columns[0]?.name ?? '');
    control.set('SelectedRows', [...others, ...(how ? [row] : [])].sort((a, b) => a - b).join(','));
    await this.driver.act({ kind: 'edit', label: rowLabel(this.found), selects: true }, batch);
  }

  async open(column = this.found.key[0]?.[0]): Promise<void> {
    const { row } = this.found;
    const name = column?.name ?? '';
    const [cell, { batch, control }] = await this.prepare(column ? [column] : [], (control) => ({
      type: control.get('GetCellType', row, name),
      hotspot: control.get('IsCellHotspot', row, name),
      value: control.get('GetCellValue', row, name),
    }));
    const isButton = cell.type.optional?.text === 'Button';
    // On a row out of view a click only scrolls; the current cell is always in view.
    control.call('SetCurrentCell', row, name);
    control.call(
      isButton ? 'PressButtonCurrentCell' : cell.hotspot.optional?.flag ? 'ClickCurrentCell' : 'DoubleClickCurrentCell',
    );
    const label = `${rowLabel(this.found)}, ${column?.title || name}`;
    const pressed = {
      name,
      label: String(shownOf(cell.value.text)),
      icon: /^@\w\w/.exec(cell.value.text)?.[0],
      tooltip: column?.title,
      menus: [rowLabel(this.found)],
    };
    await this.driver.act(
      isButton
        ? { kind: 'function', control: pressed }
        : { kind: 'open', label, control: pressed, link: cell.hotspot.optional?.flag },
      batch,
    );
  }

  /** Loads the row, asks about it, and starts a batch that stops unless the row is still the same. */
  private async prepare<T>(
    columns: Column[],
    ask: (control: Handle) => T,
  ): Promise<[T, { batch: Batch; control: Handle }]> {
    const { row, key } = this.found;
    await this.grid.showColumns(columns);
    const probe = new Batch();
    const probed = probe.find(this.grid.id);
    probed.set('FirstVisibleRow', row);
    const keys = new Map(key.map(([column]) => [column, probed.get('GetCellValue', row, column.name)]));
    const answers = ask(probed);
    await this.driver.scrollControl(probe);
    checkKey(this.found, (column) => shownOf(keys.get(column)?.text ?? ''));

    const batch = new Batch();
    const control = batch.find(this.grid.id);
    for (const [{ name }, value] of keys) control.assert('GetCellValue', value.text, row, name);
    return [answers, { batch, control }];
  }
}
