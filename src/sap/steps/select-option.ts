import { MASK } from '../../../bridge/secrets.ts';
import { Key } from '../../guard/standard.ts';
import { applyWrites, type FieldInput, nameOf, noteTyped, prepareWrites } from '../actions/fields.ts';
import { click, closePopups, sendKey } from '../actions/press.ts';
import { hiddenSelection, limitOf, selectionButton } from '../criteria.ts';
import type { Driver } from '../driver.ts';
import { SapError } from '../errors.ts';
import { appendRows } from '../rows/append.ts';
import type { Element } from '../screen/model.ts';
import { CLICKABLE } from '../screen/targets.ts';
import { trueValue } from '../slots.ts';
import { openTable } from '../tables/open.ts';
import { type Input, textToType } from '../values/input.ts';
import { isRange, type Range, type Selection, sidesOf } from '../values/selection.ts';

const DIALOG = 'SAPLALDB';
const DELETE_ENTIRE_SELECTION = 16;

/** Replaces all that a select-option holds, and returns that in words. */
export async function setSelection(driver: Driver, field: Element, selection: Selection): Promise<string> {
  if (!field.name.endsWith('-LOW'))
    throw new SapError(`${nameOf(field)} takes one value. Lists and ranges go to the first field of a select-option.`);
  if (!field.changeable) throw new SapError(`${nameOf(field)} is locked for input on this screen.`);
  const sides = sidesOf(selection);
  for (const item of [...sides.included, ...sides.excluded]) {
    for (const limit of limitsOf(item)) noteTyped(driver, limit, field.secret);
  }
  const [included, excluded] = [await spelled(driver, sides.included), await spelled(driver, sides.excluded)];
  const words = (entries: string[][]): string => entries.map((limits) => limits.join(' to ')).join(', ');
  const summary = [words(included), excluded.length > 0 && `not ${words(excluded)}`].filter(Boolean).join('; ');

  const button = selectionButton(driver.screen, field, 'VALU');
  if (button) await throughDialog(driver, button, included, excluded);
  else if (excluded.length > 0 || included.length > 1)
    throw new SapError(`${nameOf(field)} has no multiple selection.`);
  else await writeLimits(driver, field, included[0] ?? []);
  driver.session.history.noteSelection(field, summary);
  return field.secret ? MASK : summary;
}

/** Whether the select-option that `field` belongs to holds an operator or values that its fields do not show. */
export function hidesSelection({ screen }: Driver, field: Element): boolean {
  const low = limitOf(screen, field, 'LOW');
  return low !== undefined && hiddenSelection(screen, low) !== undefined;
}

/** Empties a select-option before `field` is typed into. The lower limit stays where the upper one is typed. */
export async function dropHiddenSelection(driver: Driver, field: Element): Promise<void> {
  const lowOf = (): Element => limitOf(driver.screen, driver.screen.byId.get(field.id) ?? field, 'LOW') ?? field;
  const kept = field.name.endsWith('-HIGH') ? String(trueValue(lowOf())) : '';
  await setSelection(driver, lowOf(), []);
  const hidden = hiddenSelection(driver.screen, lowOf());
  if (hidden)
    throw new SapError(
      `${nameOf(lowOf())} keeps ${JSON.stringify(hidden)}, which would change the meaning of the value. Remove it in SAP GUI.`,
    );
  if (kept) await writeLimits(driver, lowOf(), [kept]);
}

/** One text for a single value, two for a range. */
async function spelled(driver: Driver, items: (Input | Range)[]): Promise<string[][]> {
  const entries: string[][] = [];
  for (const item of items) {
    if (isRange(item) && item.to === undefined) throw new SapError('A range needs its "to".');
    const texts: string[] = [];
    for (const limit of limitsOf(item)) texts.push(await textToType(driver, limit));
    // SAP would drop the line, and select everything.
    if (!texts.at(-1)?.trim())
      throw new SapError('A select-option cannot be given an empty value. Use [] to clear it.');
    entries.push(texts);
  }
  return entries;
}

function limitsOf(item: Input | Range): Input[] {
  return isRange(item) ? [item.from ?? '', item.to ?? ''] : [item];
}

async function writeLimits(driver: Driver, low: Element, [from = '', to = '']: string[]): Promise<void> {
  const high = limitOf(driver.screen, low, 'HIGH');
  if (to && !high) throw new SapError(`${nameOf(low)} takes no range.`);
  const inputs: [Element, FieldInput][] = high
    ? [
        [low, from],
        [high, to],
      ]
    : [[low, from]];
  await applyWrites(driver, await prepareWrites(driver, inputs));
}

async function throughDialog(
  driver: Driver,
  button: Element,
  included: string[][],
  excluded: string[][],
): Promise<void> {
  const { level } = driver.screen;
  const expectDialog = (isOpen: boolean): void => {
    const { program, message, title } = driver.screen;
    if ((program === DIALOG) === isOpen && message?.type !== 'E') return;
    throw new SapError(`The multiple selection was not changed: SAP showed ${JSON.stringify(message?.text ?? title)}.`);
  };
  await click(driver, button);
  try {
    expectDialog(true);
    await sendKey(driver, DELETE_ENTIRE_SELECTION);
    const tabs = { SIVA: [included, 1], INTL: [included, 2], NOSV: [excluded, 1], NOINT: [excluded, 2] } as const;
    for (const [name, [entries, size]] of Object.entries(tabs)) {
      const own = entries.filter(({ length }) => length === size);
      if (own.length === 0) continue;
      const tab = driver.targets.one(name, CLICKABLE);
      if (!tab.selected) await click(driver, tab);
      expectDialog(true);
      const table = await openTable(driver);
      const [low = '', high = ''] = ['LOW', 'HIGH'].map(
        (limit) => table.columns.find((column) => column.name.includes(limit))?.name,
      );
      await appendRows(
        driver,
        table,
        own.map(([from = '', to]) => ({ [low]: from, ...(to && { [high]: to }) })),
        () => {},
      );
    }
    await sendKey(driver, Key.execute);
    expectDialog(false);
  } catch (error) {
    await closePopups(driver, level);
    throw error;
  }
}
