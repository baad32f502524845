// Typechecks one project again and again, parsing and checking only what changed.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import type TypeScript from 'typescript-5';
import { isInside } from '../../folders.ts';
import { BUILT_IN, SUPPLIED } from '../fallbacks.ts';
import { hasSameFiles, isReplaceable, loadCompiler, prepareNext } from './checker.ts';
import type { TypecheckReply, TypecheckRequest } from './protocol.ts';
import { serve } from './serve.ts';

const REPORTED = 50;
/** Errors that correct code gets when Sapiom's capabilities have no types. */
const FROM_MISSING_TYPES = [2347, 7006, 7031];
const NO_SUCH_EXPORT = [2305, 2724];

let ts: typeof TypeScript;
let last: { options: string; builder: TypeScript.SemanticDiagnosticsBuilderProgram } | undefined;

serve((request: TypecheckRequest): TypecheckReply => {
  const { dir, compiler } = request;
  ts ??= loadCompiler(compiler);
  const diagnostics = ts.sortAndDeduplicateDiagnostics(diagnose(request));
  const report = ts.formatDiagnostics(diagnostics.slice(0, REPORTED), {
    getCurrentDirectory: () => dir,
    getCanonicalFileName: (name) => name,
    getNewLine: () => '\n',
  });
  return { count: diagnostics.length, report };
});

function diagnose({ dir, builtInFolder }: TypecheckRequest): TypeScript.Diagnostic[] {
  const unreadable: TypeScript.Diagnostic[] = [];
  const config = ts.getParsedCommandLineOfConfigFile(
    join(dir, 'tsconfig.json'),
    { noEmit: true },
    { ...ts.sys, getCurrentDirectory: () => dir, onUnRecoverableConfigFileDiagnostic: (one) => unreadable.push(one) },
  );
  if (!config) return unreadable;
  const options = JSON.stringify(config.options);
  const previous = last?.options === options ? last.builder : undefined;
  const host = cachingHost(config.options, dir, reusableFiles(previous?.getProgram()));
  const supplied = supplyMissing(host, config.options, dir, builtInFolder);
  const configFileParsingDiagnostics = ts.getConfigFileParsingDiagnostics(config);
  const program = ts.createProgram({
    rootNames: config.fileNames,
    options: config.options,
    projectReferences: config.projectReferences,
    oldProgram: previous?.getProgram(),
    host,
    configFileParsingDiagnostics,
  });
  // A builder misses what follows from a global that is taken away, or from a file that goes from behind an `export *`.
  const trusted = previous && hasSameFiles(previous.getProgram(), program) ? previous : undefined;
  const builder = ts.createSemanticDiagnosticsBuilderProgram(program, host, trusted, configFileParsingDiagnostics);
  last = { options, builder };

  const syntax = [...builder.getConfigFileParsingDiagnostics(), ...builder.getSyntacticDiagnostics()];
  if (syntax.length > 0) return syntax;
  const all = [
    ...builder.getOptionsDiagnostics(),
    ...builder.getGlobalDiagnostics(),
    ...builder.getSemanticDiagnostics(),
  ];
  prepareNext(program, all);
  return all
    .filter(({ file }) => !file || !isInside(file.fileName, builtInFolder))
    .filter((diagnostic) => !supplied.has('@sapiom/agent') || isCertain(diagnostic));
}

function isCertain({ code, messageText }: TypeScript.Diagnostic): boolean {
  const aboutSapiom = ts.flattenDiagnosticMessageText(messageText, ' ').includes('@sapiom/');
  return !FROM_MISSING_TYPES.includes(code) && !(aboutSapiom && NO_SUCH_EXPORT.includes(code));
}

/** Not the program itself: each would keep the one before it alive, through its host. */
function reusableFiles(program?: TypeScript.Program): Map<string, TypeScript.SourceFile> {
  const files = program?.getSourceFiles().filter((file) => !isReplaceable(file, program));
  return new Map(files?.map((file) => [file.fileName, file]));
}

/** Imports are resolved anew each time, so a new file or package is seen. Only parsed files are kept. */
function cachingHost(
  options: TypeScript.CompilerOptions,
  dir: string,
  reusable: Map<string, TypeScript.SourceFile>,
): TypeScript.CompilerHost {
  const host = ts.createCompilerHost(options);
  const parse = host.getSourceFile.bind(host);
  host.getCurrentDirectory = () => dir;
  host.hasInvalidatedResolutions = () => true;
  host.getSourceFile = (name, language, ...rest) => {
    const stat = statSync(name, { throwIfNoEntry: false });
    const format = typeof language === 'object' ? language.impliedNodeFormat : undefined;
    // Two quick edits can share a timestamp, so the project's own files go by their text.
    const version = `${format} ${name.includes('/node_modules/') ? `${stat?.ctimeMs} ${stat?.size}` : host.readFile(name)}`;
    const known = reusable.get(name);
    if (known && Reflect.get(known, 'version') === version) return known;
    const file = parse(name, language, ...rest);
    return file && Object.assign(file, { version });
  };
  return host;
}

/** Lets what is not installed resolve to ours. The set that it returns fills as the program is made. */
function supplyMissing(
  host: TypeScript.CompilerHost,
  options: TypeScript.CompilerOptions,
  dir: string,
  builtInFolder: string,
): Set<string> {
  const supplied = new Set<string>();
  const cache = ts.createModuleResolutionCache(dir, (name) => host.getCanonicalFileName(name), options);
  const [project, ours] = [join(dir, 'index.ts'), join(builtInFolder, 'agent.ts')];
  host.getModuleResolutionCache = () => cache;
  host.resolveModuleNameLiterals = (literals, importer, reference, effective, file) =>
    literals.map((literal) => {
      const mode = ts.getModeForUsageLocation(file, literal, effective);
      const resolve = (name: string, from: string): TypeScript.ResolvedModuleWithFailedLookupLocations =>
        ts.resolveModuleName(name, from, effective, host, cache, reference, mode);
      const name = literal.text;
      if (!SUPPLIED.test(name)) return resolve(name, importer);
      const own = resolve(name, isInside(importer, builtInFolder) ? project : importer);
      if (own.resolvedModule) return own;
      supplied.add(name);
      const builtIn = BUILT_IN[name];
      const { resolvedModule } = resolve(builtIn ? `./${builtIn.replace(/ts$/, 'js')}` : name, ours);
      return { resolvedModule: resolvedModule && { ...resolvedModule, isExternalLibraryImport: true } };
    });
  host.resolveTypeReferenceDirectiveReferences = (references, importer, reference, effective) =>
    references.map((entry) => {
      const name = typeof entry === 'string' ? entry : entry.fileName;
      const own = ts.resolveTypeReferenceDirective(name, importer, effective, host, reference);
      return own.resolvedTypeReferenceDirective || name !== 'node'
        ? own
        : ts.resolveTypeReferenceDirective(name, ours, {}, host);
    });
  return supplied;
}
