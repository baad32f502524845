import { Key } from '../../guard/standard.ts';
import { closePopups, sendKey } from '../actions/press.ts';
import { isSelectionScreen } from '../criteria.ts';
import type { Driver } from '../driver.ts';
import { SapError } from '../errors.ts';
import { plain } from '../screen/targets.ts';
import { openTable } from '../tables/open.ts';
import { columnNamed } from '../tables/table.ts';
import { actOnRow } from './row.ts';
import { setFields } from './set.ts';

const DIALOG = 'SAPLSVAR';
const GET_VARIANT = 17;
const VARIANTS_LISTED = 30;

/** SAP shows a search, a directory, or one after the other, depending on how many variants there are. */
export async function loadVariant(driver: Driver, name: string): Promise<void> {
  if (!isSelectionScreen(driver.screen))
    throw new SapError('Variants are loaded on a selection screen, and this is none.');
  if (/[*+]/.test(name)) throw new SapError('Give the variant by its exact name.');
  const has = (field: string): boolean => driver.screen.elements.some((element) => element.name === field);
  const notLoaded = (): SapError => {
    const { message, title } = driver.screen;
    return new SapError(`The variant ${name} was not loaded: SAP showed ${JSON.stringify(message?.text ?? title)}.`);
  };
  await sendKey(driver, GET_VARIANT);
  try {
    if (driver.screen.program !== DIALOG) throw notLoaded();
    if (has('V-LOW')) {
      // The search is prefilled with the user's name, which hides everybody else's variants.
      await setFields(driver, { 'V-LOW': name, ...(has('ENAME-LOW') && { 'ENAME-LOW': '' }) }, {});
      await sendKey(driver, Key.execute);
      // A miss may come as a plain message.
      if (driver.screen.message && driver.screen.level === 0) throw notLoaded();
    }
    if (driver.screen.elements.some(({ kind }) => kind === 'grid') && driver.screen.program === DIALOG) {
      await expectListed(driver, name);
      await actOnRow(driver, { where: { VARIANT: name }, open: true }, {});
    }
    if (driver.screen.level > 0) throw notLoaded();
  } catch (error) {
    await closePopups(driver, 0);
    throw error;
  }
  driver.session.history.noteVariant(name);
}

async function expectListed(driver: Driver, name: string): Promise<void> {
  const directory = await openTable(driver);
  const names: string[] = [];
  for await (const page of directory.lines([columnNamed(directory, 'VARIANT')]))
    names.push(...page.map(({ cells }) => String(cells[0])));
  if (names.some((listed) => plain(listed) === plain(name))) return;
  const more = names.length > VARIANTS_LISTED ? `, and ${names.length - VARIANTS_LISTED} more` : '';
  throw new SapError(
    `There is no variant ${name}. Variants: ${names.slice(0, VARIANTS_LISTED).join(', ') || 'none'}${more}.`,
  );
}
