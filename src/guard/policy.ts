import { classify } from './classify.ts';
import { parseCommand } from './command.ts';
import type { Action, Situation, Verdict } from './model.ts';
import { patterns } from './patterns.ts';
import { isMenuTransaction, Key, LEAVING_KEYS, LOGON_PROGRAM } from './standard.ts';

export interface Policy {
  /** Nothing but reading and scrolling. */
  readOnly: boolean;
}

/** Ending sessions, and administering users, programs and the system. */
const isBlocked = patterns(
  'EX END /I SU01 SU10 SU01D PFCG SU53 SM21 ST22 SE16N SE38 SA38 SE80 SE37 STMS SCC4',
  'RZ10 RZ11 SM36 SM49 SM69 SM59 STRUST SICF SM01 SM18 SM19',
);

export const READ_ONLY =
  'The server runs in read-only mode (--read-only): it reads screens and does nothing else. Only the user can change that.';

export type Decision = Verdict | { class: 'refused'; reason: string };

/** The guard's answer to an action: a commit needs a person's yes, and the rest runs unless it is refused. */
export function decide(action: Action, at: Situation, policy: Policy): Decision {
  const verdict = classify(action, at);
  const onlyReads = verdict.class === 'view' && (action.kind === 'scroll' || action.kind === 'logon');
  const reason = policy.readOnly && !onlyReads ? READ_ONLY : blockage(action, at);
  return reason ? { class: 'refused', reason } : verdict;
}

/** Why the session's screen may not be shown, however the session got there. */
export function withheld(at: Pick<Situation, 'transaction' | 'program'>): string | undefined {
  if (isMenuTransaction(at.transaction) || at.program === LOGON_PROGRAM || !isBlocked(at.transaction)) return undefined;
  return `${blocked(at.transaction)} The session is in it: its content is withheld, and all that can be done is to start another transaction.`;
}

function blockage(action: Action, at: Situation): string | undefined {
  const typed = action.kind === 'command' ? action.text : action.kind === 'edit' ? (action.command ?? '') : at.command;
  const command = parseCommand(typed);
  if ('code' in command && isBlocked(command.code)) {
    return command.kind === 'log-off'
      ? `"${typed}" is a session command, which the security policy blocks.`
      : blocked(command.code);
  }
  const leaves =
    (action.kind === 'command' &&
      (command.kind === 'leave' || (command.kind === 'transaction' && !command.newSession))) ||
    (action.kind === 'key' && !at.command && (at.popup ? action.vkey === Key.cancel : LEAVING_KEYS.has(action.vkey)));
  return leaves ? undefined : withheld(at);
}

function blocked(transaction: string): string {
  return `Transaction ${transaction} is blocked by security policy, which only the user can change.`;
}
