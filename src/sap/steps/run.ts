import { Key } from '../../guard/standard.ts';
import { nameOf, shownValue } from '../actions/fields.ts';
import { focus, sendKey, startTransaction } from '../actions/press.ts';
import type { Driver } from '../driver.ts';
import { explain, SapError } from '../errors.ts';
import { virtualKey } from '../keys.ts';
import { appendRows } from '../rows/append.ts';
import { type Message, placeOf, type Screen } from '../screen/model.ts';
import { READABLE } from '../screen/targets.ts';
import { readTicks } from '../screen/ticks.ts';
import { openTable } from '../tables/open.ts';
import { activate } from '../trees/activate.ts';
import { findPath } from '../trees/path.ts';
import { Tree } from '../trees/tree.ts';
import { clickTarget } from './click.ts';
import { isMessage, unmet } from './conditions.ts';
import { useControl } from './control.ts';
import { actOnRow } from './row.ts';
import { type Step, VERBS, type Verb } from './schema.ts';
import { setFields, type Values } from './set.ts';
import { loadVariant } from './variant.ts';

const MOST_WARNINGS = 50;

export interface StepResult {
  /** `3`, or `3.1` inside an `if`. */
  number: string;
  verb: Verb;
  subject: string;
  /** What was read or written. */
  values: Values;
  /** SAP's answers, accepted warnings included. */
  messages: Message[];
  /** The title of a popup that the step opened. */
  popup?: string;
}

export interface Report {
  results: StepResult[];
  /** Why the last of the results did not get through. No later step ran. */
  failure?: string;
}

/** Runs steps in order until one fails. A failure is part of the report, since the steps before it have happened. */
export async function runSteps(driver: Driver, steps: Step[]): Promise<Report> {
  checkKeys(steps);
  const run = new Run(driver);
  try {
    await run.all(steps, '');
    return { results: run.results };
  } catch (error) {
    const failure = explain(error) ?? (driver.work.signal.aborted ? 'The call was cancelled.' : undefined);
    if (!failure) throw error;
    return { results: run.results, failure };
  }
}

/** A misspelt key should not come to light after half of the steps have run. */
export function checkKeys(steps: Step[]): void {
  for (const step of steps) {
    if (step.key !== undefined) virtualKey(step.key);
    checkKeys([...(step.then ?? []), ...(step.else ?? [])]);
  }
}

class Run {
  readonly results: StepResult[] = [];

  constructor(private readonly driver: Driver) {}

  async all(steps: Step[], prefix: string): Promise<void> {
    for (const [index, step] of steps.entries()) {
      const verb = VERBS.find((verb) => verb in step) ?? 'expect';
      const subject = step[verb];
      const result: StepResult = {
        number: `${prefix}${index + 1}`,
        verb,
        subject: typeof subject === 'string' && verb !== 'read' ? subject : '',
        values: {},
        messages: [],
      };
      const opened = this.results.findLast(({ verb }) => verb !== 'if' && verb !== 'expect' && verb !== 'read')?.popup;
      this.results.push(result);
      this.driver.work.signal.throwIfAborted();
      if (verb === 'transaction' && opened !== undefined) {
        throw new SapError(`The popup ${JSON.stringify(opened)} is open, and this step does not answer it.`);
      }
      const run = (): Promise<void> => this.one(step, result, steps[index + 1]);
      await (prefix ? run() : this.driver.session.trail.follow(this.driver, step, run));
    }
  }

  private async one(step: Step, result: StepResult, next?: Step): Promise<void> {
    const { driver } = this;
    if (step.read) {
      for (const target of [step.read].flat()) {
        const field = driver.targets.one(target, READABLE);
        await readTicks(driver, [field]);
        result.values[target] = shownValue(field);
      }
      driver.witness?.checked(driver, 'Read', Object.keys(result.values));
    } else if (step.expect) {
      const problem = await unmet(driver, step.expect);
      if (problem) throw new SapError(`The expectation does not hold: ${problem}.`);
      if (step.expect.values) driver.witness?.checked(driver, 'Confirmed', Object.keys(step.expect.values));
    } else if (step.if) {
      const holds = !(await unmet(driver, step.if));
      result.subject = holds ? 'true' : 'false';
      await this.all((holds ? step.then : step.else) ?? [], `${result.number}.`);
    } else {
      const before = driver.canShow ? driver.screen : undefined;
      const warning = before?.message?.type === 'W' ? before.message : undefined;
      if (warning && step.accept && isEnter(step) && !accepts(step, warning)) throw stoppedBy(warning);
      await this.act(step, result);
      // Typing leaves an earlier message standing.
      const types = step.set ?? step.append ?? (step.row && !step.row.open);
      const isNews = !types || driver.screen.message?.text !== before?.message?.text;
      if (isNews) await this.takeMessages(step, result, next);
      if (opensPopup(before, driver.screen)) result.popup = driver.screen.title;
    }
  }

  private async act(step: Step, result: StepResult): Promise<void> {
    const { driver } = this;
    const fields = Object.keys(step.set ?? step.row?.set ?? {}).length;
    driver.intend({ title: `the step ${result.verb}`, args: step, isBatch: fields > 1 || step.append !== undefined });
    if (step.on) await focus(driver, driver.targets.one(step.on, READABLE));
    if (step.transaction) await startTransaction(driver, step.transaction);
    else if (step.set) await setFields(driver, step.set, result.values);
    else if (step.key) await sendKey(driver, virtualKey(step.key));
    else if (step.click) await clickTarget(driver, step.click);
    else if (step.variant) await loadVariant(driver, step.variant);
    else if (step.row) result.subject = String(await actOnRow(driver, step.row, result.values));
    else if (step.control) result.subject = await useControl(driver, step.control);
    else if (step.append) {
      const { rows, table } = step.append;
      await appendRows(
        driver,
        await openTable(driver, table),
        rows,
        (count) => (result.subject = `${count} of ${rows.length} rows`),
      );
    } else if (step.node) {
      const { path, tree: target } = typeof step.node === 'string' ? { path: step.node, tree: undefined } : step.node;
      const tree = await Tree.open(driver, target);
      await activate(tree, await findPath(tree, path));
    }
  }

  private async takeMessages(step: Step, result: StepResult, next?: Step): Promise<void> {
    for (let { message } = this.driver.screen; message; { message } = this.driver.screen) {
      if (message.type === 'E' || message.type === 'A') throw stoppedBy(message);
      const isWarning = message.type === 'W';
      if (isWarning && next && isEnter(next) && accepts(next, message)) return void result.messages.push(message);
      if (isWarning && (!accepts(step, message) || result.messages.length >= MOST_WARNINGS)) throw stoppedBy(message);
      result.messages.push(message);
      if (!isWarning || this.driver.screen.level > 0) return;
      await sendKey(this.driver, Key.enter);
    }
  }
}

function isEnter({ key }: Step): boolean {
  return key !== undefined && virtualKey(key) === Key.enter;
}

function accepts({ accept = [] }: Step, warning: Message): boolean {
  return [accept].flat().some((code) => isMessage(warning, code));
}

function opensPopup(before: Screen | undefined, after: Screen): boolean {
  return after.level > 0 && (!before || placeOf(before) !== placeOf(after) || before.title !== after.title);
}

function stoppedBy({ type, code, text, field }: Message): SapError {
  const said = [code, JSON.stringify(text)].filter(Boolean).join(' ');
  if (type !== 'W')
    return new SapError(
      `SAP answered with the error ${said}${field ? ` at the field ${nameOf(field)} (${field.name})` : ''}.`,
    );
  const advice = code ? `{"key": "Enter", "accept": ["${code}"]}` : '{"key": "Enter"}';
  return new SapError(`SAP is waiting at the warning ${said}. If it is acceptable, go on with ${advice}.`);
}
