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
const names = z.union([name.transform((one) => [one]), z.array(name).min(1)]);

const trustedAction = z
  .strictObject({ transaction: name.optional(), program: name.optional(), screen: z.int().optional(), action: names })
  .refine(({ transaction, program }) => transaction ?? program, 'needs a transaction or a program');

const terms = z
  .strictObject({
    block: z.array(code),
    allow: z.array(code),
    block_programs: z.array(name),
    profile: z.enum(PROFILES),
    confirm: z.array(z.enum(POINTS)),
    trusted: z.array(trustedAction),
    mask: z.array(name),
  })
  .partial();

const rule = terms
  .extend({ system: names.optional(), client: names.optional(), program: names.optional() })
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
  if (parsed.success) return parsed.data;
  throw new Error(z.prettifyError(parsed.error));
}
