// Steps with {{Column}} placeholders, and how values go into them.
import type { FieldInput } from '../sap/actions/fields.ts';
import type { Step } from '../sap/steps/schema.ts';
import { FlowError } from './errors.ts';

/** A step of `sap_act` that may hold placeholders, or `{"each": [steps]}`. */
export type FlowStep = Record<string, unknown>;

/** As in `{"decimal": "{{Price}}"}`. Without one, the column's cells decide. */
const FORMS = ['text', 'decimal', 'date', 'checkbox'] as const;
export type Form = (typeof FORMS)[number];

/** One place of a placeholder. */
export interface Use {
  column: string;
  form?: Form;
  /** The field or table column that it goes to. */
  target: string;
  /** Set where it chooses what to work on, so that a blank would leave that to SAP. Completes "It is blank …". */
  chooses?: string;
  /** It finds a row. */
  finds?: boolean;
  /** Inside `each`, the index of the line. */
  line?: number;
}

/** Nothing for a blank. */
export type Lookup = (use: Use) => FieldInput | undefined;

type Place = Omit<Use, 'column'>;

const PLACEHOLDER = /\{\{([^{}]+)\}\}/g;
const ALONE = /^\{\{([^{}]+)\}\}$/;
const LOOKS_ONLY = ['read', 'expect', 'if'];
const ON_INITIAL_SCREEN = 'on the first screen, where SAP fills in the last value used';

export function hasPlaceholder(value: unknown): boolean {
  return JSON.stringify(value).search(/\{\{[^{}]+\}\}/) >= 0;
}

/** On one line, since a question names it. */
export function columnName(name: string): string {
  return name
    .replace(/\p{Cf}/gu, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The steps for one document of `lines` rows. */
export function fill(steps: FlowStep[], lines: number, lookup: Lookup): Step[] {
  return new Filling(lines, lookup).steps(steps);
}

export function usesOf(steps: FlowStep[]): Use[] {
  const uses: Use[] = [];
  fill(steps, 1, (use) => String(uses.push(use)));
  return uses;
}

class Filling {
  private line?: number;
  /** The initial screen is the first that a row types into, up to the next action. */
  private opening: 'before' | 'typing' | 'past' = 'before';

  constructor(
    private readonly lines: number,
    private readonly lookup: Lookup,
  ) {}

  steps(steps: unknown): Step[] {
    if (!Array.isArray(steps) || !steps.every(isObject))
      throw new FlowError('"each", "then" and "else" take a list of steps.');
    const filled: Step[] = [];
    for (const step of steps.flatMap((step) => ('each' in step ? this.each(step) : this.step(step)))) {
      const last = filled.at(-1);
      // Each append looks for the end of the table, so a document's lines go in as one.
      const continues = last?.append && step.append && last.append.table === step.append.table && !step.accept;
      if (continues) last.append?.rows.push(...(step.append?.rows ?? []));
      else filled.push(step);
    }
    return filled;
  }

  private each({ each, ...rest }: FlowStep): Step[] {
    if (this.line !== undefined) throw new FlowError('"each" cannot stand inside another.');
    if (Object.keys(rest).length > 0) throw new FlowError('"each" is a step of its own.');
    const steps: Step[] = [];
    this.opening = 'past';
    for (this.line = 0; this.line < this.lines; this.line++) steps.push(...this.steps(each));
    this.line = undefined;
    return steps;
  }

  private step(step: FlowStep): Step[] {
    const acts = !LOOKS_ONLY.some((verb) => verb in step);
    if ('transaction' in step) this.opening = 'before';
    else if (this.opening === 'before' && acts && hasPlaceholder(step))
      this.opening = 'set' in step ? 'typing' : 'past';
    else if (this.opening === 'typing' && acts && !('set' in step)) this.opening = 'past';

    const parts = Object.entries(step).map(([name, part]) => [name, this.part(name, part)]);
    const filled: Step = Object.fromEntries(parts);
    const isEmpty = filled.set ? Object.keys(filled.set).length === 0 : filled.append?.rows?.length === 0;
    return isEmpty && hasPlaceholder(step) ? [] : [filled];
  }

  private part(name: string, part: unknown): unknown {
    if (name === 'then' || name === 'else') return this.steps(part);
    if (name === 'set') return this.cells(part, { chooses: this.opening === 'typing' ? ON_INITIAL_SCREEN : undefined });
    if (name === 'variant' || name === 'node') return this.texts(part, name);
    if (!isObject(part)) return part;
    if (name === 'row') {
      const where = this.cells(part.where, { chooses: 'in a "where"', finds: true });
      return { ...part, where, set: this.cells(part.set, {}) };
    }
    if (name === 'append' && Array.isArray(part.rows)) {
      const rows = part.rows.map((row) => this.cells(row, {}));
      return { ...part, rows: rows.filter((row) => !isObject(row) || Object.keys(row).length > 0) };
    }
    if (name !== 'expect' && name !== 'if') return part;
    // A field that was left alone is not checked; a condition on a blank asks whether the field is empty.
    const { values, ...texts } = part;
    const checked = values && { values: this.cells(values, {}, name === 'if' ? '' : undefined) };
    return { ...(this.texts(texts, name) as object), ...(checked as object) };
  }

  private cells(cells: unknown, place: Omit<Place, 'target'>, blank?: string): unknown {
    if (!isObject(cells)) return cells;
    const filled = Object.entries(cells).map(([target, value]) => [
      target,
      this.value(value, { ...place, target }) ?? blank,
    ]);
    return Object.fromEntries(filled.filter(([, value]) => value !== undefined));
  }

  private texts(part: unknown, verb: string): unknown {
    return this.value(part, { target: verb, form: 'text', chooses: `in the step "${verb}"` });
  }

  private value(value: unknown, place: Place): unknown {
    if (typeof value === 'string') return this.text(value, place);
    const inner = (item: unknown): unknown =>
      this.value(item, { ...place, chooses: place.chooses ?? 'in a selection' });
    if (Array.isArray(value)) return value.map(inner);
    if (!isObject(value)) return value;
    const form = FORMS.find((form) => typeof value[form] === 'string' && ALONE.test(value[form]));
    if (form && Object.keys(value).length === 1) return this.text(String(value[form]), { ...place, form });
    if ('contains' in value) return { ...value, contains: this.value(value.contains, { ...place, form: 'text' }) };
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, inner(item)]));
  }

  private text(text: string, place: Place): FieldInput | undefined {
    const lookUp = (column: string, form?: Form): FieldInput | undefined =>
      this.lookup({ ...place, column: columnName(column), form, line: this.line });
    const [, only] = ALONE.exec(text) ?? [];
    if (only) return lookUp(only, place.form);
    const parts: (FieldInput | undefined)[] = [];
    const filled = text.replace(PLACEHOLDER, (_, column: string) => {
      const part = lookUp(column, 'text');
      parts.push(part);
      return typeof part === 'string' ? part : '';
    });
    return parts.length > 0 && parts.every((part) => part === undefined) ? undefined : filled;
  }
}
