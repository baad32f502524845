// The format of a policy file. One written for mcp-sap-gui has only `preset`, `block` and `allow`.
import { z } from 'zod';
import { policyCode } from './command.ts';
import { PRESETS } from './presets.ts';
import { POINTS, PROFILES } from './rights.ts';

const code = z.string().transform((text, context) => {
  const normal = policyCode(text);
  if (normal === undefined) context.addIssue(`${JSON.stringify(text)} is neither a transaction code nor a pattern`);
  return normal ?? '';
});
const name = z.string().trim().min(1).max(200);
// An entry that can match nothing would switch its rule off in silence.
const word = name.regex(/^[^\s,;]+$/, 'must be one name. Put several in a list: ["A", "B"]');
const CLIENT = 'must be three digits in quotes, such as "010", or a pattern';
const client = z.string(CLIENT).regex(/^([\d?]{3}|[\d?]*\*[\d?*]*)$/, CLIENT);
const oneOrMore = (item: z.ZodString): z.ZodType<string[]> =>
  z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(item).min(1));

const trustedAction = z
  .strictObject({
    transaction: word.optional(),
    program: word.optional(),
    screen: z.int().optional(),
    action: oneOrMore(name),
  })
  .refine(({ transaction, program }) => transaction ?? program, 'needs a transaction or a program');

const terms = z
  .strictObject({
    block: z.array(code),
    allow: z.array(code),
    block_programs: z.array(word),
    profile: z.enum(PROFILES),
    confirm: z.array(z.enum(POINTS)),
    trusted: z.array(trustedAction),
    mask: z.array(name),
  })
  .partial();

const rule = terms
  .extend({
    system: oneOrMore(word).optional(),
    client: oneOrMore(client).optional(),
    program: oneOrMore(word).optional(),
  })
  .refine(({ system, client, program }) => system ?? client ?? program, 'needs a system, a client or a program')
  .refine(({ confirm }) => !confirm?.includes('attach'), '"attach" is asked before any system is known');

const policyFile = terms.extend({
  preset: z.enum(Object.keys(PRESETS) as Preset[]).optional(),
  rules: z.array(rule).optional(),
  audit_log: z.string().min(1).optional(),
  /** In a machine-wide file: users may trust actions too. */
  user_trust: z.boolean().optional(),
});

export type Preset = keyof typeof PRESETS;
export type Rule = z.infer<typeof rule>;
export type PolicyFile = z.infer<typeof policyFile>;

/** Throws what is wrong with it. */
export function parsePolicy(json: string): PolicyFile {
  const parsed = policyFile.safeParse(JSON.parse(json));
  if (!parsed.success) throw new Error(z.prettifyError(parsed.error));
  refuseRepeatedKeys(json);
  return parsed.data;
}

/** `JSON.parse` keeps the last, so a second `block` would lift the first. */
function refuseRepeatedKeys(json: string): void {
  const strings = [...json.matchAll(/("(?:[^"\\]|\\.)*")\s*(:?)/g)];
  const written = strings.filter(([, , colon]) => colon).map(([, text = '']) => JSON.parse(text) as string);
  JSON.parse(json, (key, value) => {
    if (written.includes(key)) written.splice(written.indexOf(key), 1);
    return value;
  });
  if (written.length > 0) throw new Error(`A key is given twice, so "${written.join('", "')}" would be lost.`);
}
