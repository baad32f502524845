import { ComError, OutcomeUnknown } from '../../../bridge/errors.ts';
import { isError } from '../../../bridge/protocol.ts';
import { MASK } from '../../../bridge/secrets.ts';
import { takesCommands } from '../../guard/command.ts';
import { Batch, type Handle, textOf } from '../batch.ts';
import type { Driver } from '../driver.ts';
import { mayHaveRun, SapError } from '../errors.ts';
import { type Element, fieldValue, isField, isSwitch } from '../screen/model.ts';
import { plain } from '../screen/targets.ts';
import { namesOf } from '../slots.ts';
import { type Input, textToType } from '../values/input.ts';

const ENTRIES_LISTED = 40;

export type FieldInput = Input | boolean;

export interface Entry {
  key: string;
  text: string;
}

/** A checked write: the property, what goes into it, and what the field should show afterwards. */
export interface Write {
  field: Element;
  member: 'Text' | 'Key' | 'Selected';
  value: string | boolean;
  shown: string | boolean;
}

export class Locked extends SapError {}
export class NoEntry extends SapError {}

export class TooLong extends SapError {
  constructor(
    name: string,
    readonly maxLength: number,
    readonly length: number,
  ) {
    super(`${name} takes ${maxLength} characters at most, so the value is too long. Nothing was cut or typed.`);
  }
}

/** Changing one of these can cause a round trip, after which the screen may be another. */
export function mayFlush(field: Element): boolean {
  return isSwitch(field) || field.kind === 'dropdown';
}

export function nameOf(field: Element): string {
  return JSON.stringify(field.label || field.defaultTooltip || field.name);
}

/** Tells the audit log whether it may show this argument. */
export function noteTyped({ work: { typed } }: Driver, input: FieldInput, isSecret: boolean): void {
  for (const text of (typeof input === 'object' ? Object.values(input) : [input]).map(String))
    typed.set(text, isSecret || typed.get(text) === true);
}

/** Checks every value against its field, so that a bad one stops the rest before anything is typed. */
export async function prepareWrites(driver: Driver, inputs: [Element, FieldInput][]): Promise<Write[]> {
  for (const [{ secret }, input] of inputs) noteTyped(driver, input, secret);
  const batch = new Batch();
  const limits = inputs.map(([field]) => {
    if (!field.changeable && field.kind !== 'command')
      throw new Locked(`${nameOf(field)} is locked for input on this screen.`);
    if (!isField(field)) throw new SapError(`${nameOf(field)} is not a field that takes input.`);
    if (field.kind === 'dropdown') return askEntries(batch, field);
    if (field.kind === 'editor' || field.kind === 'command') return undefined;
    return batch.find(field.id).get(field.kind === 'field' ? 'MaxLength' : 'Selected');
  });
  await driver.read(batch);

  const writes: Write[] = [];
  for (const [index, [field, input]] of inputs.entries()) {
    const limit = limits[index];
    if (isSwitch(field)) {
      field.selected = limit?.flag;
      writes.push(switchWrite(field, input));
    } else if (typeof input === 'boolean') {
      throw new SapError(`${nameOf(field)} takes text, not true or false.`);
    } else {
      const text = await textToType(driver, input);
      writes.push(
        field.kind === 'dropdown' && limit
          ? dropdownWrite(field, text, entriesOf(limit))
          : textWrite(field, text, limit?.optional?.number),
      );
    }
  }
  return writes;
}

/** Writes in one batch and reads each value back. Nothing is written unless `unchanged` still hold their texts. */
export async function applyWrites(driver: Driver, writes: Write[], unchanged: Element[] = []): Promise<void> {
  const problem = (await attemptWrites(driver, writes, unchanged)).find(Boolean);
  if (problem) throw problem;
}

/** Returns what went wrong, if anything, with each write up to the first that SAP GUI refused. The rest were not sent. */
export async function attemptWrites(
  driver: Driver,
  writes: Write[],
  unchanged: Element[] = [],
): Promise<(Error | undefined)[]> {
  const { screen } = driver;
  const batch = new Batch();
  for (const { id, text, kind } of unchanged)
    if (kind === 'field' || kind === 'text') batch.find(id).assert('Text', text);
  const sent = writes.map((write) => {
    const { field, member, value } = write;
    const target = batch.find(field.id);
    const done = field.kind === 'radio' ? target.call('Select') : target.set(member, value);
    return { ...write, done, readBack: batch.find(field.id).get(member) };
  });
  const commands = writes.filter(({ field }) => takesCommands(field.name)).map(({ value }) => String(value));
  const label = writes.map(({ field }) => field.label || field.name).join(', ');
  const noteChanges = (): void => {
    for (const { field, shown, done } of sent) {
      if (done.failed || field.kind === 'command') continue;
      driver.session.history.noteField(screen, field, shown);
      driver.witness?.entered(driver, {
        ...namesOf(field),
        before: fieldValue(field),
        after: shown,
        masked: field.secret,
      });
    }
  };
  try {
    await driver.act({ kind: 'edit', label, commands }, batch, noteChanges);
  } catch (error) {
    if (error instanceof OutcomeUnknown) driver.session.history.noteUnconfirmed(screen, writes);
    const refused = sent.findIndex(({ done }) => isError(done.value));
    if (refused < 0 || !(error instanceof ComError) || mayHaveRun(error.code)) throw error;
    return [...sent.slice(0, refused).map(mismatchOf), error];
  }
  return sent.map(mismatchOf);
}

function mismatchOf({ field, value, readBack }: Write & { readBack: Handle }): Error | undefined {
  // A password does not read back, and a field that flushed may be gone.
  if (field.type === 'GuiPasswordField' || readBack.value === MASK || (readBack.failed && mayFlush(field)))
    return undefined;
  if (isSameText(readBack.text, String(value))) return undefined;
  const [kept, wanted] = [readBack.text, value].map((text) => (field.secret ? MASK : JSON.stringify(text)));
  return new SapError(`${nameOf(field)} holds ${kept} after ${wanted} was written to it.`);
}

/** As a result may show it. */
export function shownValue(field: Element): string | boolean {
  return field.secret ? MASK : fieldValue(field);
}

export function askEntries(batch: Batch, dropdown: Element): Handle {
  return batch.find(dropdown.id).read('Entries', { items: ['Key', 'Value'] });
}

export function entriesOf(answer: Handle): Entry[] {
  return answer.list.filter(Array.isArray).map(([key, text]) => ({ key: textOf(key), text: textOf(text).trim() }));
}

function switchWrite(field: Element, input: FieldInput): Write {
  if (typeof input !== 'boolean') throw new SapError(`${nameOf(field)} takes true or false.`);
  if (field.kind === 'radio' && !input)
    throw new SapError(`${nameOf(field)} is a radio button: set another of its group to true.`);
  return { field, member: 'Selected', value: input, shown: input };
}

function dropdownWrite(field: Element, input: string, entries: Entry[]): Write {
  const wanted = plain(input);
  const tests: ((entry: Entry) => boolean)[] = [
    ({ key }) => key.trim() === input.trim(),
    ({ text }) => plain(text) === wanted,
    ({ key, text }) => plain(key) === wanted || plain(`${key} ${text}`) === wanted,
  ];
  const matches = tests.map((test) => entries.filter(test)).find(({ length }) => length > 0) ?? [];
  const [entry] = matches;
  if (entry && matches.length === 1) return { field, member: 'Key', value: entry.key, shown: entry.text };
  const listed = entry ? matches : entries;
  const list = listed.slice(0, ENTRIES_LISTED).map(({ key, text }) => `${key.trim()} ${JSON.stringify(text)}`);
  const more = listed.length > list.length ? `, and ${listed.length - list.length} more` : '';
  throw new NoEntry(
    `${nameOf(field)} has ${entry ? 'several entries' : 'no entry'} ${JSON.stringify(input)}. Entries by key: ${list.join(', ')}${more}.`,
  );
}

function textWrite(field: Element, text: string, maxLength?: number): Write {
  if (field.kind === 'editor')
    return { field, member: 'Text', value: text.replace(/\r?\n/g, '\r'), shown: text.replace(/\r\n?/g, '\n') };
  return { field, member: 'Text', value: checkText(nameOf(field), text, maxLength), shown: text.trim() };
}

/** Returns text that fits a one-line field or cell. */
export function checkText(name: string, text: string, maxLength = 0): string {
  if (/\p{Cc}/u.test(text)) throw new SapError(`${name} takes one line, without tabs or control characters.`);
  if (maxLength === 0 || text.length <= maxLength) return text;
  throw new TooLong(name, maxLength, text.length);
}

/** SAP GUI may pad a value, put it in capitals or change its line ends. */
export function isSameText(kept: string, written: string): boolean {
  const comparable = (text: string): string => text.replace(/\r\n?/g, '\n').trim().toUpperCase();
  return comparable(kept) === comparable(written);
}
