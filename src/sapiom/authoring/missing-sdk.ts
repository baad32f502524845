// Says what to do when a project needs more of Sapiom's SDK than the built-in API has.
import type { Message } from 'esbuild';
import { SapiomError, withHint } from '../errors.ts';
import { installed } from './project.ts';

const ADVICE = 'Check the name, or run npm install in the project to get the whole SDK.';
/** As esbuild words it for a named import, and for a member of a namespace. */
const NO_EXPORT = /no matching export in ".*\/authoring\/built-in\/\w+\.ts"/i;
const IMPORTED = /import ("\w+")/i;
const NO_MODULE = /^Could not resolve ("(@sapiom\/(?:agent|tools))\/.*")/;

/** `supplied` names the packages that the built-in API stands in for. */
export function refuseMissingParts(messages: Message[], supplied: Set<string>): void {
  const names = new Set(messages.flatMap(({ text }) => missingPart(text, supplied) ?? []));
  if (names.size === 0) return;
  const message = `The Sapiom SDK is not installed, and the built-in API has no ${[...names].join(', ')}.`;
  throw new SapiomError('BUNDLE_FAILED', message, { hint: ADVICE });
}

function missingPart(text: string, supplied: Set<string>): string | undefined {
  if (NO_EXPORT.test(text)) return IMPORTED.exec(text)?.[1];
  const [, path, name = ''] = NO_MODULE.exec(text) ?? [];
  return supplied.has(name) ? path : undefined;
}

/** The same failure, with advice if it is a type error about the built-in API. */
export function withSdkAdvice(error: unknown, dir: string): unknown {
  const report = error instanceof SapiomError && error.code === 'TYPECHECK_FAILED' ? (error.more.hint ?? '') : '';
  const isAbout = (name: string): boolean => report.includes(`@sapiom/${name}`) || report.includes(`built-in/${name}`);
  const isMissing = ['agent', 'tools'].some((name) => isAbout(name) && !installed(`@sapiom/${name}`, dir));
  return isMissing ? withHint(error, `The Sapiom SDK is not installed. ${ADVICE}`) : error;
}
