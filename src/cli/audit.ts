import { PRESETS } from '../guard/presets.ts';
import { AuditLog, verifyAudit } from '../work/audit.ts';
import type { Flags } from './flags.ts';
import type { Rules } from './policy.ts';

/** Opens the audit log with what the server was started with. One that cannot be written stops the start. */
export async function startAudit(flags: Flags, rules: Rules, onFailure: (error: unknown) => void): Promise<AuditLog> {
  const audit = new AuditLog(rules.auditFiles, onFailure);
  const { disableObjectTree, traceFile } = flags;
  try {
    for (const { source, preset = 'default', block = [], allow = [], only, ...rest } of rules.policy.layers) {
      await audit.require({
        event: 'policy',
        preset,
        source: source || 'preset',
        block: [...PRESETS[preset].block, ...block],
        allow: [...PRESETS[preset].allow, ...allow],
        allowed_transactions: only,
        file_sha256: rules.digests.get(source),
        ...rest,
      });
    }
    if (disableObjectTree?.length || traceFile)
      await audit.require({
        event: 'object_tree',
        disabled_sites: disableObjectTree ?? [],
        trace_file: traceFile ?? null,
      });
  } catch (error) {
    throw new Error(`The audit log cannot be written. ${(error as Error).message}`);
  }
  return audit;
}

export async function verifyCommand(file: string): Promise<void> {
  const { lines, unchained, lastHash, problems } = await verifyAudit(file);
  if (unchained === lines) problems.push('No line of this file is chained.');
  const older = unchained > 0 ? ` The first ${unchained} are older than the chain, and were not checked.` : '';
  console.log(
    problems.join('\n') || `The chain holds over ${lines} lines.${older}\nHash of the last line: ${lastHash}`,
  );
  process.exitCode = problems.length > 0 ? 1 : 0;
}
