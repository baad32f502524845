// Turns rows into what is run: a document for each row, or for each group of rows. Every problem is found here.
import { isSecret, MASK } from '../../bridge/secrets.ts';
import { keyOf } from '../files/sheet/header.ts';
import type { SheetRow } from '../files/sheet/index.ts';
import { BLANK } from '../files/sheet/model.ts';
import type { FieldInput } from '../sap/actions/fields.ts';
import type { Step } from '../sap/steps/schema.ts';
import { sha256 } from '../work/sha256.ts';
import { plainOf, type Reader, readerOf, textOf } from './cells.ts';
import type { Data } from './data.ts';
import { FlowError, invalidRows } from './errors.ts';
import { columnsOf, type Flow, hasKey, keyColumnsOf } from './flow.ts';
import { fill, type Use, usesOf } from './template.ts';

export interface Line {
  /** As a spreadsheet numbers it. */
  number: number;
  /** By column, passwords masked. A blank is `undefined`. */
  values: Record<string, FieldInput | undefined>;
}

export interface Document {
  lines: Line[];
  /** Such as `Row 14 (MAT-013)`. */
  readonly label: string;
  /** A hash of its key columns. */
  key: string;
  /** A hash of all its values, in whatever order its lines are. */
  digest: string;
  /** Documents that share it work on the same thing, and run in the sheet's order. */
  subject: string;
  steps: Step[];
}

const LABEL_LENGTH = 60;

export function documentsOf(flow: Flow, data: Data): Document[] {
  return new Builder(flow, data).build();
}

class Builder {
  private readonly problems: string[] = [];
  private readonly readers = new Map<string, Reader>();
  private readonly spellings = new Map<string, string>();
  private readonly uses: Use[];
  /** By `keyOf`: each column's own spelling, and its first use. */
  private readonly columns: Map<string, Use>;
  private readonly keys: string[];
  private readonly secrets: string[];
  private readonly openers: string[];
  private readonly header: Set<string>;

  constructor(
    private readonly flow: Flow,
    private readonly data: Data,
  ) {
    this.uses = usesOf(flow.steps);
    const firstUse = (column: string): Use => {
      const use = this.uses.find((use) => keyOf(use.column) === keyOf(column));
      return { column, target: '', form: use ? use.form : 'text' };
    };
    this.columns = new Map(columnsOf(flow).map((column) => [keyOf(column), firstUse(column)]));
    this.keys = keyColumnsOf(flow);
    this.secrets = this.named(({ column, target }) => isSecret(column) || isSecret(target));
    this.openers = this.named(({ chooses, line }) => chooses !== undefined && line === undefined);
    this.header = new Set([...this.keys, ...this.named(({ line }) => line === undefined)]);
  }

  build(): Document[] {
    const groupBy = (this.flow.group_by ?? []).map((column) => this.spelt(column));
    const groups = new Map<string, SheetRow[]>();
    for (const row of this.data.rows) {
      const texts = groupBy.map((column) => textOf(row.cells[column] ?? BLANK));
      const blank = groupBy[texts.indexOf('')];
      if (blank) this.problems.push(`Row ${row.number}, ${blank}: it is blank, so the row belongs to no document.`);
      const id = JSON.stringify(groupBy.length > 0 ? texts.map(asKey) : row.number);
      if (!blank) (groups.get(id) ?? groups.set(id, []).get(id))?.push(row);
    }
    const documents = [...groups.values()].map((rows) => this.document(rows));
    if (this.problems.length > 0) throw invalidRows(this.problems);
    return documents;
  }

  private document(rows: SheetRow[]): Document {
    const steps = fill(this.flow.steps, rows.length, (use) => {
      const value = this.needed(use.line === undefined ? rows : rows.slice(use.line, use.line + 1), use);
      // A table shows a whole number that finds a row, such as an item's, as text.
      const isCode = use.finds && !use.form && typeof value === 'object' && /^\d+$/.test(plainOf(value));
      return isCode ? plainOf(value) : value;
    });
    const isDeclared = hasKey(this.flow);
    const shared = [...this.columns.values()].flatMap((use) => {
      const chooses = isDeclared && this.keys.includes(use.column) ? 'in a key' : undefined;
      return this.header.has(use.column) ? [[use.column, this.needed(rows, { ...use, chooses })] as const] : [];
    });
    const common = Object.fromEntries(shared);
    const lines = rows.map((row) => {
      const own = [...this.columns.values()].map((use) => [use.column, common[use.column] ?? this.read(row, use)]);
      return { number: row.number, values: Object.fromEntries(own) as Line['values'] };
    });

    const names = [...this.columns.values()].map(({ column }) => column).sort();
    const contents = lines.map(({ values }) => JSON.stringify(names.map((name) => plainOf(values[name])))).sort();
    const hashOf = (columns: string[]): string =>
      sha256(JSON.stringify(columns.toSorted().map((column) => asKey(common[column]))));
    const key = hashOf(this.keys);
    const subject = isDeclared || this.openers.length === 0 ? key : hashOf(this.openers);
    for (const { values } of lines) for (const column of this.secrets) values[column] &&= MASK;
    const label = (): string => this.label(lines, isDeclared);
    return {
      lines,
      // A column may turn out to be secret.
      get label() {
        return label();
      },
      key,
      digest: sha256(contents.join()),
      subject,
      steps,
    };
  }

  private label(lines: Line[], isDeclared: boolean): string {
    const columns = isDeclared || this.openers.length === 0 ? this.keys : this.openers;
    const values = columns.map((column) => plainOf(lines[0]?.values[column])).filter(Boolean);
    const key = values
      .join(', ')
      .replace(/[\s\p{C}]+/gu, ' ')
      .slice(0, LABEL_LENGTH);
    const more = lines.length > 1 ? ` and ${lines.length - 1} more` : '';
    return `Row ${lines[0]?.number}${more}${key && ` (${key})`}`;
  }

  /** The value that these rows agree on. A later line may leave a header value blank. */
  private needed(rows: SheetRow[], use: Use): FieldInput | undefined {
    const column = this.spelt(use.column);
    const [first, ...others] = rows.filter(({ cells }) => cells[column]?.type !== 'blank');
    if (!first) {
      const problem = `it is blank ${use.chooses}. Give a value, or <clear> for none.`;
      if (use.chooses) this.problems.push(`Row ${rows[0]?.number}, ${column}: ${problem}`);
      return undefined;
    }
    const value = this.read(first, use);
    const other = others.find((row) => plainOf(this.read(row, use)) !== plainOf(value));
    if (other)
      this.problems.push(`Rows ${first.number} and ${other.number} are one document, but differ in ${column}.`);
    return value;
  }

  private read({ number, cells }: SheetRow, use: Use): FieldInput | undefined {
    const column = this.spelt(use.column);
    const form = this.secrets.includes(column) ? 'text' : use.form;
    const id = `${form} ${column}`;
    const { rows, notation } = this.data;
    const all = (): SheetRow['cells'][string][] => rows.map((row) => row.cells[column] ?? BLANK);
    const reader = this.readers.get(id) ?? readerOf(column, all(), form, notation);
    this.readers.set(id, reader);
    try {
      return reader(cells[column] ?? BLANK);
    } catch (error) {
      if (!(error instanceof FlowError)) throw error;
      this.problems.push(`Row ${number}, ${column}: ${error.message}`);
      return undefined;
    }
  }

  private named(test: (use: Use) => boolean): string[] {
    return [...new Set(this.uses.filter(test).map(({ column }) => this.spelt(column)))];
  }

  private spelt(column: string): string {
    const spelling = this.spellings.get(column) ?? this.columns.get(keyOf(column))?.column ?? column;
    this.spellings.set(column, spelling);
    return spelling;
  }
}

/** SAP takes `mat-1` for `MAT-1`, and a spreadsheet drops leading zeros on saving. It is still the same row. */
function asKey(value: FieldInput | undefined): string {
  return plainOf(value)
    .toUpperCase()
    .replace(/^0+(?=\d+$)/, '');
}
