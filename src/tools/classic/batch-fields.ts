import { z } from 'zod';
import { takesCommands } from '../../guard/command.ts';
import { Key } from '../../guard/standard.ts';
import { attemptWrites, type FieldInput, Locked, mayFlush, type Write } from '../../sap/actions/fields.ts';
import { sendKey } from '../../sap/actions/press.ts';
import { Batch } from '../../sap/batch.ts';
import type { Driver } from '../../sap/driver.ts';
import { explain, NotApproved } from '../../sap/errors.ts';
import { describedAs } from '../tool.ts';
import { classic, isSoft, type Result, soften } from './define.ts';
import { unlessEmpty } from './element-result.ts';
import { inputFor, prepare } from './field-writing.ts';
import { activeElementAt } from './ids.ts';
import { assertActive } from './navigation.ts';
import { screenResult } from './screen.ts';

const MOST_FIELDS = 1000;
const SUCCESS = 'success';
const SKIPPED = 'skipped: read-only';

const fields = z
  .record(z.string(), z.union([z.string(), z.number(), z.boolean()]))
  .refine((values) => Object.keys(values).length <= MOST_FIELDS, `takes ${MOST_FIELDS} fields at most`);
const flag = z.boolean().default(false);

export const setBatchFields = classic({
  name: 'sap_set_batch_fields',
  access: 'write',
  description: 'Set fields (ID: value) in order. validate then sends Enter if none failed.',
  input: z.strictObject({
    fields: describedAs(z.record(z.string(), z.unknown()), fields),
    validate: flag,
    skip_readonly: flag,
    verbose: flag,
    validate_partial: flag,
  }),
  async run({ fields, validate, skip_readonly, verbose, validate_partial }, driver) {
    const { level } = driver.screen;
    const outcomes = [...(await writeAll(driver, Object.entries(fields), skip_readonly))];
    const count = (wanted: string): number => outcomes.filter(([, outcome]) => outcome === wanted).length;
    const [total, succeeded, skipped] = [outcomes.length, count(SUCCESS), count(SKIPPED)];
    const failed = total - succeeded - skipped;
    const results = Object.fromEntries(outcomes.filter(([, outcome]) => verbose || outcome !== SUCCESS));
    const counts = { total, succeeded, failed, skipped, results };
    if (!validate) return counts;
    const reason =
      (succeeded === 0 && 'No field was set.') ||
      (failed > 0 && !validate_partial && 'A field failed. Correct it, or pass validate_partial.') ||
      (driver.screen.level !== level && 'A field opened or closed a popup, so Enter would go to another window.');
    return { ...counts, validation: reason ? { performed: false, reason } : await validation(driver) };
  },
});

/** Writes travel together, up to each field that may change the screen. */
async function writeAll(
  driver: Driver,
  inputs: [string, FieldInput][],
  skipLocked: boolean,
): Promise<Map<string, string>> {
  for (const [id, command] of inputs) {
    if (takesCommands(fieldNameIn(id)) && typeof command === 'string')
      driver.judge({ kind: 'edit', label: id, commands: [command] });
  }
  const outcomes = new Map(inputs.map(([id]) => [id, '']));
  const fail = (id: string, error: unknown): void => {
    if (!isSoft(error)) throw error;
    outcomes.set(id, skipLocked && error instanceof Locked ? SKIPPED : `error: ${explain(error)}`);
  };
  const waiting: [string, Write][] = [];
  const flush = async (): Promise<void> => {
    while (waiting.length > 0) {
      const problems = await attemptWrites(
        driver,
        waiting.map(([, write]) => write),
      );
      for (const [index, [id]] of waiting.splice(0, problems.length).entries()) {
        if (problems[index]) fail(id, problems[index]);
        else outcomes.set(id, SUCCESS);
      }
    }
  };
  try {
    for (const [id, value] of inputs) {
      await activeElementAt(driver, id)
        .then(async (field) => waiting.push([id, await prepare(driver, field, inputFor(field, value))]))
        .catch((error) => fail(id, error));
      if (waiting.some(([, { field }]) => mayFlush(field))) await flush();
    }
    await flush();
  } catch (error) {
    // The screen is no longer the one that the IDs were meant for.
    if (!isSoft(error)) throw error;
    for (const [id, outcome] of outcomes) if (!outcome) fail(id, error);
  }
  return outcomes;
}

/** By its ID, since an earlier write may be what brings the field up. */
function fieldNameIn(id: string): string {
  return id.trim().replace(/^.*\/(c?txt|pwd|cmb)?|\[[^\]]*]$/g, '');
}

async function validation(driver: Driver): Promise<Result> {
  try {
    await assertActive(driver, Key.enter);
    await sendKey(driver, Key.enter);
  } catch (error) {
    // The fields have been written, and the result must say so.
    return { performed: false, ...(error instanceof NotApproved ? { error: error.message } : soften(error)) };
  }
  const screen = await screenResult(driver);
  const { message, message_type } = screen;
  return { performed: true, message, message_type, screen, highlighted_fields: unlessEmpty(await highlighted(driver)) };
}

/** The fields that SAP objects to. */
async function highlighted(driver: Driver): Promise<string[]> {
  const { message, byId } = driver.screen;
  if (message?.type !== 'E' && message?.type !== 'W') return [];
  const batch = new Batch();
  const marks = [...byId.values()]
    .filter(({ kind, changeable }) => changeable && (kind === 'field' || kind === 'dropdown'))
    .map((field) => ({ field, mark: batch.find(field.id).get('Highlighted') }));
  await driver.read(batch);
  return marks.filter(({ field, mark }) => mark.optional?.flag || field === message.field).map(({ field }) => field.id);
}
