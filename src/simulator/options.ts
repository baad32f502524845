import { z } from 'zod';

type Schema<T> = z.ZodType<T, string | undefined>;

/** The first value is the default. */
function choice<const T extends string>(...values: [T, ...T[]]): Schema<T> {
  return z.enum(values, `choose one of ${values.join(', ')}`).default(values[0] as never);
}

/** Each value can also be given by SAP's own code for it. */
function coded<const T extends string>(...pairs: [[T, string], ...[T, string][]]): Schema<T> {
  const byCode = new Map(pairs.map(([value, code]) => [code, value]));
  const others = pairs.slice(1).map(([value]) => value);
  return z
    .string()
    .optional()
    .transform((given): string | undefined => given?.toUpperCase())
    .transform((given): string | undefined => (given === undefined ? given : (byCode.get(given) ?? given)))
    .pipe(choice(pairs[0][0], ...others));
}

function numeric(fallback: number, pattern: RegExp, advice: string): Schema<number> {
  return z.string().regex(pattern, advice).transform(Number).default(fallback);
}

const count = (fallback: number): Schema<number> => numeric(fallback, /^\d+$/, 'give a whole number, 0 or more');
const time = (fallback: number): Schema<number> => numeric(fallback, /^\d+(\.\d+)?$/, 'give milliseconds, 0 or more');
const text = z.string().min(1, 'give a value').optional();

const schema = z.object({
  release: choice('8.10', '8.00', '7.70', '7.60'),
  patch: count(3),
  host: choice('saplogon', 'business-client', 'both', 'none'),
  language: coded(['EN', 'E'], ['DE', 'D'], ['JA', 'J']),
  decimal: coded(['1.234,56', ''], ['1,234.56', 'X'], ['1 234,56', 'Y']),
  date: coded(
    ['DD.MM.YYYY', '1'],
    ['MM/DD/YYYY', '2'],
    ['MM-DD-YYYY', '3'],
    ['YYYY.MM.DD', '4'],
    ['YYYY/MM/DD', '5'],
    ['YYYY-MM-DD', '6'],
  ),
  scripting: choice('on', 'read-only', 'off', 'client-off'),
  sessions: numeric(1, /^[0-6]$/, 'give a number from 0 to 6'),
  start: text,
  items: count(12_000),
  jobs: count(57),
  'menu-nodes': count(0),
  'call-ms': time(0),
  'round-trip-ms': time(0),
  'window-ms': time(50),

  hang: text,
  'hang-ms': time(Number.POSITIVE_INFINITY),
  busy: text,
  'busy-ms': time(300),
  slow: text,
  'slow-ms': time(10_000),
  reject: text,
  drop: text,
  crash: text,
  close: text,
  user: text,
  'user-ms': time(100),
  'user-does': text,
  'fault-after': count(0),

  'multiple-logon': choice('when-logged-on', 'always', 'forbidden'),
  sso: choice('off', 'on'),
  'active-session': choice('newest', 'oldest'),
  window: choice('normal', 'minimised'),
  'covered-window': choice('forwards', 'refuses'),
  'after-error': choice('open', 'locked'),
  'read-only-error': count(633),
  'collection-item': choice('by-host', 'works', 'raises'),
  browser: choice('edge', 'ie'),
  'toolbar-subtype': choice('Toolbar', 'ToolbarControl'),
  'grid-pages': numeric(1, /^[1-9]\d*$/, 'give a whole number, 1 or more'),
  'grid-memory': choice('keeps', 'evicts'),
  'grid-columns': choice('all', 'lazy'),
  'grid-groups': choice('open', 'one-closed'),
  'table-scroll': choice('exact', 'short', 'raises'),
  'table-top': count(0),
  'table-blanks': choice('empty', 'underscores'),
  'absolute-row': choice('raises', 'works'),
  'tree-keys': choice('stable', 'renumbered'),
  'last-run': choice('none', 'remembered'),
  export: choice('allowed', 'denied', 'truncated', 'absent'),
});

export type Options = z.infer<typeof schema>;

export function parseOptions(given: Record<string, string>): Options {
  const names = Object.keys(schema.shape);
  const unknown = Object.keys(given).find((name) => !names.includes(name));
  if (unknown !== undefined) throw new Error(`Unknown demo option "${unknown}". The options are ${names.join(', ')}.`);
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => {
    const name = String(path[0]);
    return `Demo option ${name} cannot be "${given[name]}": ${message}.`;
  });
  throw new Error(problems.join(' '));
}
