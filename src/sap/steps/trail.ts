// The steps that have run since the last transaction was started, with targets that outlast the screen.
import type { Driver } from '../driver.ts';
import { SapError } from '../errors.ts';
import { type Element, fieldValue, menuPath, placeOf, type Screen } from '../screen/model.ts';
import { isRef } from '../screen/refs.ts';
import { ANYTHING, FIELDS, READABLE, type Targets, type Wanted } from '../screen/targets.ts';
import type { Step } from './schema.ts';

const MOST_KEPT = 500;
/** Company code, plant, and the numbers of documents and of what is changed like one. */
const CONTEXT = /-(BUKRS|WERKS|EBELN|BANFN|VBELN|BELNR|MBLNR|AUFNR|QMNUM|MATNR)$/;

export interface Done {
  step: Step;
  /** Of the fields that it set, by target. */
  labels: Record<string, string>;
  /** The targets whose values were left out. */
  secrets: string[];
  /** For a commit: what the screen was about. */
  context?: Record<string, string>;
  /** A person or another tool changed the screen before it. */
  followsGap?: boolean;
  /** It ended at a warning, and counts only if Enter comes next. */
  isHeld?: boolean;
}

/** The document number, company code and plant that a screen shows, by technical name. */
export function contextOf({ elements }: Screen): Record<string, string> {
  const fields = elements.filter((field) => field.kind === 'field' && !field.secret && CONTEXT.test(field.name));
  const isAlone = ({ name }: Element): boolean => fields.filter((other) => other.name === name).length === 1;
  const values = fields.filter(isAlone).map((field) => [field.name, String(fieldValue(field))]);
  return Object.fromEntries(values.filter(([, value]) => value));
}

export class Trail {
  done: Done[] = [];
  /** The screen as the last step left it. */
  private left?: string;

  /** Runs one step, and keeps it if it took the session anywhere. */
  async follow(driver: Driver, step: Step, run: () => Promise<void>): Promise<void> {
    const { history } = driver.session;
    const [before, commits] = [driver.canShow ? driver.screen : undefined, history.commits];
    const done = before ? durable(step, driver.targets) : { step, labels: {}, secrets: [] };
    const followsGap = this.done.length > 0 && this.left !== history.fingerprint;
    let hasFailed = true;
    try {
      await run();
      hasFailed = false;
    } finally {
      const after = driver.canShow ? driver.screen : undefined;
      const isHeld = !step.set && !step.read && !step.expect && after?.message?.type === 'W';
      const hasMoved = before && after && placeOf(before) !== placeOf(after);
      const context = before && history.commits > commits ? contextOf(before) : undefined;
      if (!hasFailed || isHeld || hasMoved) this.add({ ...done, context, followsGap, isHeld });
      // One that failed part of the way may have typed what no kept step does.
      const types = step.set ?? step.append ?? step.row ?? step.if;
      if (!hasFailed || !(followsGap || types)) this.left = history.fingerprint;
    }
  }

  private add(next: Done): void {
    const { step } = next;
    if (step.transaction) return void (this.done = [{ ...next, followsGap: false }]);
    if (this.done.at(-1)?.isHeld && !step.accept && !step.read && !step.expect) this.done.pop();
    const last = this.done.at(-1);
    // A value that was corrected counts once.
    const corrects = last?.step.set && step.set && Object.keys(step.set).every((name) => name in (last.step.set ?? {}));
    if (corrects && !next.followsGap) last.step = { ...last.step, set: { ...last.step.set, ...step.set } };
    else if (this.done.length < MOST_KEPT) this.done.push(next);
    else if (last) last.followsGap = true;
  }
}

/** Fields go by technical name, which holds in every language. Anything else keeps its name unless that is a ref. */
function durable(step: Step, targets: Targets): Done {
  const find = (target: string, wanted: Wanted): Element | undefined => {
    try {
      return targets.atMostOne(target, wanted);
    } catch (error) {
      if (error instanceof SapError) return undefined;
      throw error;
    }
  };
  const lasting = (target: string, wanted = ANYTHING): string => {
    const element = wanted === FIELDS || isRef(target) ? find(target, wanted) : undefined;
    if (!element) return target;
    const label = element.kind === 'menu' ? menuPath(element).join(' > ') : element.label;
    const names = wanted === FIELDS ? [element.name, label] : [label, element.name];
    return names.find((name) => name && find(name, wanted) === element) ?? element.id;
  };

  const done: Done = { step: { ...step }, labels: {}, secrets: [] };
  const { set, on, click, read, row, append, node, expect } = step;
  const fields = Object.entries(set ?? {}).map(([target, value]) => {
    const [name, field] = [lasting(target, FIELDS), find(target, FIELDS)];
    done.labels[name] = field?.label ?? '';
    if (field?.secret) done.secrets.push(name);
    return [name, field?.secret ? '' : value];
  });
  if (set) done.step.set = Object.fromEntries(fields);
  if (on) done.step.on = lasting(on, READABLE);
  if (click) done.step.click = lasting(click);
  if (read) done.step.read = [read].flat().map((target) => lasting(target, READABLE));
  if (row?.table) done.step.row = { ...row, table: lasting(row.table) };
  if (append?.table) done.step.append = { ...append, table: lasting(append.table) };
  if (typeof node === 'object') done.step.node = { ...node, tree: lasting(node.tree) };
  if (expect?.values) {
    const values = Object.entries(expect.values).map(([target, value]) => [lasting(target, READABLE), value]);
    done.step.expect = { ...expect, values: Object.fromEntries(values) };
  }
  return done;
}
