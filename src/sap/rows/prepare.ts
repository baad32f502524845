// What must be so before anything is typed into a table.
import { Key } from '../../guard/standard.ts';
import { type FieldInput, nameOf } from '../actions/fields.ts';
import { sendKey } from '../actions/press.ts';
import type { Driver } from '../driver.ts';
import { SapError } from '../errors.ts';
import { isField } from '../screen/model.ts';
import type { AnyTable } from '../tables/open.ts';
import { learnFrom } from '../tables/typing.ts';
import { decimalOf } from '../values/input.ts';

export async function prepareTable(driver: Driver, table: AnyTable, inputs: FieldInput[]): Promise<void> {
  if (table.kind === 'table') await submitDetails(driver, table);
  await settleNotation(driver, table, inputs);
}

/** Sends a key that only hands in what has been typed. */
export async function submit(driver: Driver, vkey: number): Promise<void> {
  await sendKey(driver, vkey);
  const { message } = driver.screen;
  if (message?.type === 'E' || message?.type === 'W')
    throw new SapError(`SAP answered ${message.type} ${message.code} ${JSON.stringify(message.text)}.`);
}

/** Detail fields show one of the table's rows, and the table learns what was typed there only from a round trip. */
async function submitDetails(driver: Driver, { columns }: AnyTable): Promise<void> {
  const typed = driver.screen.elements.find(
    (field) => isField(field) && field.modified && columns.some(({ name }) => name === field.name),
  );
  if (!typed) return;
  await submit(driver, Key.enter).catch((error) => {
    if (error?.constructor !== SapError) throw error;
    throw new SapError(`${nameOf(typed)} belongs to a row of the table, so it was entered first. ${error.message}`);
  });
}

/** The table's own numbers and dates may show how to write these. */
async function settleNotation(driver: Driver, table: AnyTable, inputs: FieldInput[]): Promise<void> {
  // What was just typed has not been through SAP, and a list's values are no evidence.
  if (table.kind === 'list' || (table.kind === 'table' && table.element.children.some(({ modified }) => modified)))
    return;
  const { notation } = driver;
  for (const input of inputs) {
    if (typeof input === 'string' || typeof input === 'boolean') continue;
    const [kind, value] =
      typeof input === 'object' && 'date' in input
        ? (['date', input.date] as const)
        : (['decimal', decimalOf(input)] as const);
    const columns = table.columns.filter(({ type }) => table.kind === 'table' || type === kind);
    const canSpell = (): boolean => notation[kind].spell(value) !== undefined;
    await learnFrom(table, columns, notation, canSpell);
    if (!canSpell()) return;
  }
}
