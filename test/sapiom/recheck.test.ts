// A check reuses what the one before it worked out. Whatever the edits, it must find what a new compiler finds.
import { rmSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, relative, resolve } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startAuthoring } from '../support/agents.ts';

const COMPILER = resolve(process.env.SAPWRIGHT_TYPESCRIPT ?? 'node_modules/typescript-5');
const DRAWN = Number(process.env.SAPWRIGHT_EDITS ?? 10);
const ts = createRequire(import.meta.url)(COMPILER);

const entry = (more: string) => `import { Order, total, make } from './order.ts'; import { box } from 'boxes';
const order: Order = make(); export const sum: number = total(order) + box(LIMIT).value; ${more}
export default { [Symbol.for('sapiom.models.definition')]: 1, name: 'own', entry: 'a', steps: { a: { terminal: true } } };
declare const Symbol: any;`;
const order = (more: string) => `import type { Amount } from './amount.ts';
export class Order { private id = 1; amount!: Amount; toString() { return this.id; } }
export const make = () => new Order(); export const total = (order: Order) => order.amount; ${more}`;
const boxes = (type: string) => `export interface Box<T> { value: T }
export declare function box<T>(value: T): Box<${type}>;
export type Endless<T> = T extends unknown ? Endless<[T]>[0] | Endless<[T, T]> : never;`;
const config = (more: object) => {
  const options = { strict: true, lib: ['es5'], types: [], module: 'esnext', moduleResolution: 'bundler' };
  return { compilerOptions: { ...options, allowImportingTsExtensions: true, skipLibCheck: true, ...more } };
};

/** The first version of each file is right. */
const VERSIONS = {
  'index.ts': [
    entry(''),
    entry('export const other = 1;'),
    entry('const unused = 1;'),
    entry('export const wrong: string = sum;'),
    entry('\n// @ts-expect-error\nexport const told: string = 1.0;'),
    entry('\n// @ts-expect-error\nexport const told: string = "1";'),
    entry('\n// @ts-ignore\nexport const hidden: string = sum;'),
    entry('export const extra = box(1).extra;'),
    entry('export async function later(): Promise<void> {}'),
    entry('export const = ;'),
  ],
  'order.ts': [
    order(''),
    order('export const more = 1;'),
    order("export type Deep = import('boxes').Endless<string>;"),
    order("declare module 'boxes' { interface Box<T> { extra: T } }"),
    order('declare global { const LIMIT: string }'),
  ],
  'amount.ts': ['export type Amount = number;', 'export type Amount = 1 | 2;', 'export type Amount = string;', null],
  'globals.d.ts': [
    'declare const LIMIT: number;',
    'declare const LIMIT: string;',
    "declare const LIMIT: import('./amount.ts').Amount;",
  ],
  'node_modules/boxes/index.d.ts': [boxes('T'), boxes('T[]')],
  'tsconfig.json': [config({}), config({ noUnusedLocals: true })],
};

const RIGHT = Object.fromEntries(Object.entries(VERSIONS).map(([file, [right]]) => [file, right]));
const SMALL_LIMIT = {
  'globals.d.ts': VERSIONS['globals.d.ts'][2],
  'index.ts': entry('export const small: 1 | 2 = LIMIT;'),
};
const ENDLESS = "export type Deep = import('boxes').Endless<number>;";
const BARREL = { 'barrel.ts': "export * from './one.ts';", 'other.ts': "export { shared } from './barrel.ts';" };
/** Each with what a checker could wrongly remember from the one before. */
const SEQUELS = [
  {},
  { 'index.ts': VERSIONS['index.ts'][4] },
  { 'index.ts': VERSIONS['index.ts'][5] },
  { ...SMALL_LIMIT, 'amount.ts': VERSIONS['amount.ts'][1] },
  SMALL_LIMIT,
  {},
  { 'order.ts': VERSIONS['order.ts'][2] },
  { 'order.ts': `${VERSIONS['order.ts'][2]} ` },
  { 'one.ts': `// @ts-ignore\n${ENDLESS}` },
  { 'other.ts': ENDLESS },
  { 'one.ts': 'const shared = 1;', 'other.ts': 'export const copy = shared;' },
  { 'one.ts': 'export const shared = 1;', 'other.ts': 'export const copy = shared;' },
  { ...BARREL, 'one.ts': 'export const shared = 1;' },
  BARREL,
];

function errorsOfNewCompiler(dir: string) {
  const { fileNames, options } = ts.getParsedCommandLineOfConfigFile(
    join(dir, 'tsconfig.json'),
    { noEmit: true },
    ts.sys,
  );
  const program = ts.createProgram(fileNames, options);
  const syntax = program.getSyntacticDiagnostics();
  const all = syntax.length > 0 ? syntax : [...program.getGlobalDiagnostics(), ...program.getSemanticDiagnostics()];
  return ts.sortAndDeduplicateDiagnostics(all).map(({ file, start, code }) => {
    const { line, character } = file?.getLineAndCharacterOfPosition(start) ?? {};
    return `${file ? `${relative(dir, file.fileName)}(${line + 1},${character + 1}): ` : ''}error TS${code}`;
  });
}

test('after any series of edits, check finds the errors that a new compiler finds', async () => {
  const { check, write, dir } = await startAuthoring();
  write(RIGHT);
  write({ 'node_modules/boxes/index.js': 'globalThis.LIMIT = 1; export const box = (value) => ({ value });' });
  symlinkSync(COMPILER, join(dir, 'node_modules/typescript'), 'junction');
  const variants = Object.entries(VERSIONS).flatMap(([file, versions]) =>
    versions.map((version) => ({ [file]: version })),
  );
  const drawn = fc.sample(fc.tuple(fc.constantFrom(...variants), fc.constantFrom({}, ...variants)), {
    seed: 1,
    numRuns: DRAWN,
  });
  const outcomes = new Set();
  let before = RIGHT;
  for (const changes of [...variants, ...SEQUELS, ...drawn.map(([one, other]) => ({ ...one, ...other }))]) {
    const files = { ...RIGHT, ...changes };
    for (const file of Object.keys({ ...before, ...files })) {
      const version = files[file];
      if (!version) rmSync(join(dir, file), { force: true });
      else if (version !== before[file]) write({ [file]: version });
    }
    before = files;
    const { error } = await check();
    const found = error?.code === 'TYPECHECK_FAILED' ? error.hint.match(/^\S* ?error TS\d+/gm) : [];
    expect(found, JSON.stringify(changes)).toEqual(errorsOfNewCompiler(dir));
    outcomes.add(found.length > 0);
  }
  expect(outcomes).toEqual(new Set([true, false]));
});

test('the compiler lets go of earlier versions', async () => {
  const { check, write } = await startAuthoring({ NODE_OPTIONS: '--max-old-space-size=150' });
  write({ 'tsconfig.json': config({}), 'index.ts': 'export {};' });
  for (let edit = 0; edit < 20; edit++) {
    write({ 'large.ts': `export const wrong: string = ${edit}; // ${'x'.repeat(6_000_000)}` });
    expect((await check()).error.message).toBe('TypeScript found 1 error.');
  }
});
