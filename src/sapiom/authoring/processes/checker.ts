// TypeScript makes a new checker for each program, and most of a recheck goes into working out zod's types again.
// While the libraries stay as they are, one checker can serve the next program too. That takes internals of 5.3 to 6.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { compileFunction } from 'node:vm';
import type TypeScript from 'typescript-5';
import type { Diagnostic, ResolvedModuleWithFailedLookupLocations, SourceFile } from 'typescript-5';

/** A checker holds on to every version of the project that it has seen. */
const MOST_USES = 30;

interface Checker {
  getDiagnostics(file?: SourceFile, ...rest: unknown[]): Diagnostic[];
}

interface Program extends TypeScript.Program {
  forEachResolvedModule(each: (to: ResolvedModuleWithFailedLookupLocations) => void, file: SourceFile): void;
}

interface Internals {
  createTypeChecker(program: Program): Checker;
  bindSourceFile(file: SourceFile, options: TypeScript.CompilerOptions): void;
}

let ts: typeof TypeScript & Internals;
let kept: { checker: Checker; program: Program; foundation: unknown[]; uses: number } | undefined;
let lastClean: Program | undefined;

/** The file on disk is not changed. A compiler without the expected line works as it always does. */
export function loadCompiler(file: string): typeof TypeScript {
  const source = readFileSync(file, 'utf8').replace('= createTypeChecker(program))', '= checkerFor(program))');
  const module = { exports: {} };
  const scope = { module, require: createRequire(file), __filename: file, __dirname: dirname(file), checkerFor };
  compileFunction(source, Object.keys(scope), { filename: file })(...Object.values(scope));
  ts = module.exports as typeof ts;
  return ts;
}

/** A module of the project that adds nothing to any other. Each program parses these anew, so the checker meets them as new. */
export function isReplaceable(file: SourceFile, program: TypeScript.Program): boolean {
  const isOwn = /\.[cm]?tsx?$/.test(file.fileName) && !program.isSourceFileFromExternalLibrary(file);
  const augments = (Reflect.get(file, 'moduleAugmentations') as unknown[] | undefined)?.length !== 0;
  return isOwn && !file.isDeclarationFile && ts.isExternalModule(file) && !augments;
}

/** Whether only the text of replaceable files differs. */
export function hasSameFiles(one: TypeScript.Program, other: TypeScript.Program): boolean {
  const filesOf = (program: TypeScript.Program): unknown[] =>
    program.getSourceFiles().map((file) => (isReplaceable(file, program) ? file.fileName : file));
  const [before, now] = [new Set(filesOf(one)), filesOf(other)];
  return before.size === now.length && now.every((file) => before.has(file));
}

/**
 * Some errors are told only once, even where a comment suppresses them. So a checker that may have found any is
 * replaced, by one that warms up on the last clean program.
 */
export function prepareNext(program: TypeScript.Program, errors: Diagnostic[]): void {
  const isOwn = (file?: SourceFile): boolean => !file || !program.isSourceFileFromExternalLibrary(file);
  const suppresses = (file: SourceFile): boolean =>
    !file.isDeclarationFile && isOwn(file) && Reflect.get(file, 'commentDirectives') !== undefined;
  const isClean = !errors.some(({ file }) => isOwn(file)) && !program.getSourceFiles().some(suppresses);
  if (isClean) lastClean = program as Program;
  if (isClean && kept && kept.uses < MOST_USES) return;
  kept = undefined;
  // After the reply has gone.
  setTimeout(() => {
    const entry = lastClean?.getSourceFile('index.ts');
    if (!kept && lastClean && entry) newChecker(lastClean).getDiagnostics(entry);
  });
}

function checkerFor(program: Program): Checker {
  const [before, now] = [kept?.foundation, foundationOf(program)];
  if (!kept || before?.length !== now.length || now.some((part, at) => part !== before[at])) return newChecker(program);
  for (const file of program.getSourceFiles()) ts.bindSourceFile(file, program.getCompilerOptions());
  Object.assign(kept, { program, uses: kept.uses + 1 });
  let { checker } = kept;
  return {
    ...checker,
    getDiagnostics(file, ...rest) {
      const found = checker.getDiagnostics(file, ...rest);
      // It files errors by name, so one that an earlier version suppressed can turn up again.
      if (found.every((error) => error.file === file)) return found;
      checker = newChecker(program);
      return checker.getDiagnostics(file, ...rest);
    },
  };
}

function newChecker(program: Program): Checker {
  const state = { program, foundation: foundationOf(program), uses: 0 };
  const latest = new Proxy(program, { get: (_, key) => Reflect.get(state.program, key) });
  kept = Object.assign(state, { checker: ts.createTypeChecker(latest) });
  return kept.checker;
}

/** All that must be the very same for a checker to go on: the options, the other files, and what those import. */
function foundationOf(program: Program): unknown[] {
  const parts: unknown[] = [JSON.stringify(program.getCompilerOptions())];
  for (const file of program.getSourceFiles().filter((one) => !isReplaceable(one, program))) {
    parts.push(file);
    program.forEachResolvedModule(({ resolvedModule }) => {
      parts.push(resolvedModule && program.getSourceFile(resolvedModule.resolvedFileName));
    }, file);
  }
  return parts;
}
