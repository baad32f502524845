// What the audit log keeps of calls and answers.
import { ComError, LinkError, OutcomeUnknown } from '../../bridge/errors.ts';
import { isSecret, MASK } from '../../bridge/secrets.ts';
import type { Environment } from '../sap/driver.ts';
import { NotApproved, Refusal, SapError } from '../sap/errors.ts';
import type { Entry } from '../work/audit.ts';
import type { Operation } from '../work/operation.ts';
import { sha256 } from '../work/sha256.ts';
import type { Question, Response } from '../work/question.ts';

const DEEPEST = 40;
const LONGEST_TEXT = 2000;
/** Their keys are targets such as `e5`, which do not tell whether the field is a password's. */
const BY_TARGET = new Set(['set', 'values', 'rows']);
const OUTCOMES = {
  approved: 'accepted',
  declined: 'declined',
  expired: 'expired',
  unreachable: 'unsupported_client',
  automatic: 'declined',
};

/** The most specific first. The bundler renames the classes themselves. */
const ERRORS = Object.entries({ NotApproved, Refusal, SapError, OutcomeUnknown, ComError, LinkError });

export function errorKind(thrown: unknown): string {
  return ERRORS.find(([, kind]) => thrown instanceof kind)?.[0] ?? 'ToolError';
}

/** `typed` tells for each value that reached a field whether that field was secret. */
export function loggedArguments(tool: string, args: unknown, typed: Map<string, boolean>): unknown {
  const { code } = (args ?? {}) as { code?: unknown };
  if (tool === 'execute' && typeof code === 'string')
    return { sha256: sha256(code), chars: code.length, lines: code.split('\n').length };

  const mask = (value: unknown, depth: number, inDoubt: boolean): unknown => {
    if (typeof value === 'string' || typeof value === 'number') {
      if (typed.get(String(value)) ?? inDoubt) return MASK;
      return typeof value === 'string' && value.length > LONGEST_TEXT ? `${value.slice(0, LONGEST_TEXT)}…` : value;
    }
    if (typeof value !== 'object' || value === null) return value;
    if (depth > DEEPEST) return '…';
    if (Array.isArray(value)) return value.map((item) => mask(item, depth + 1, inDoubt));
    const isValue = (key: string): boolean => key === 'value' || key === 'text';
    const aimsAtSecret = Object.entries(value).some(
      ([key, other]) => !isValue(key) && typeof other === 'string' && isSecret(other),
    );
    return Object.fromEntries(
      Object.entries(value).map(([key, inner]) => [
        key,
        isSecret(key) || /^env$/i.test(key) || (aimsAtSecret && isValue(key))
          ? MASK
          : mask(inner, depth + 1, BY_TARGET.has(key) || inDoubt),
      ]),
    );
  };
  return mask(args, 0, false);
}

/** Each answer goes to the audit log, and to any evidence. A commit's is recorded with the commit. */
export function recordAnswers<T>(operation: Operation<T>, services: Pick<Environment, 'audit' | 'witness'>): void {
  operation.on('answered', (question, response, elapsedMs) => {
    void services.audit.note(confirmationEntry(operation.title, question, response, elapsedMs));
    if (!question.commit) services.witness?.answered(question, response);
  });
}

function confirmationEntry(tool: string, { point }: Question, response: Response, elapsedMs: number): Entry {
  const { answer, channel, action } = response;
  return {
    event: 'confirmation',
    point,
    tool,
    outcome: OUTCOMES[answer],
    channel,
    elapsed_ms: answer === 'unreachable' ? undefined : Math.round(elapsedMs),
    no_dialog: answer === 'automatic' || undefined,
    client_answer: answer === 'automatic' && action === 'accept' ? action : undefined,
  };
}
