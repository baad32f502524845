import { classify } from './classify.ts';
import { parseCommand, policyCode } from './command.ts';
import type { Action, Place, Situation, Verdict } from './model.ts';
import type { Terms } from './policy.ts';
import { narrower, type Point, type Profile, type Rights } from './rights.ts';
import * as sap from './standard.ts';
import { isExport } from './words.ts';

export const READ_ONLY =
  'The server runs in read-only mode (--read-only): it reads screens and does nothing else. Only the user can change that.';

const USERS_CALL = 'Only the user can change that.';

export type Decision = Verdict | { class: 'refused'; reason: string };

/** The guard's answer to an action: a commit needs a person's yes, and the rest runs unless it is refused. */
export function decide(action: Action, at: Situation, terms: Terms, rights: Rights): Decision {
  const classified = classify(action, at);
  const isUnknown = classified.class === 'commit' && classified.effect === 'unknown';
  const verdict: Verdict = isUnknown && terms.trusts(namesOf(action, at)) ? { class: 'view' } : classified;
  const onlyReads = verdict.class === 'view' && (action.kind === 'scroll' || action.kind === 'logon');
  const reason =
    (rights.limits.readOnly && !onlyReads ? READ_ONLY : undefined) ??
    blockage(action, at, terms) ??
    (onlyReads ? undefined : outsideProfile(verdict, narrower(rights.profile, terms.profile), at)) ??
    (terms.masks && exportsData(action, at)
      ? `SAP's own export would write values that the policy masks. Use sap_table with a file.`
      : undefined);
  return reason ? { class: 'refused', reason } : verdict;
}

/** Why the session's screen may not be shown, however the session got there. */
export function withheld({ transaction, program }: Place, terms: Terms): string | undefined {
  const isAlwaysOpen = sap.isMenuTransaction(transaction) || program === sap.LOGON_PROGRAM;
  const blocked = isAlwaysOpen ? undefined : terms.blocks(transaction);
  const subject = terms.blockedProgram
    ? `Program ${terms.blockedProgram} is blocked by security policy`
    : blocked && `Transaction ${transaction} ${blocked}`;
  return (
    subject &&
    `${subject}. ${USERS_CALL} The session is in it: its content is withheld, and all that can be done is to start another transaction.`
  );
}

/** What a policy or a person's "remember" may call this action, the surest name first. */
export function namesOf(action: Action, at: Situation): string[] {
  if (action.kind === 'command') return [action.text.trim()];
  // Any round trip may carry the command field along.
  if (at.command && !at.popup) return action.kind === 'key' && action.vkey === sap.Key.enter ? [at.command] : [];
  if (action.kind === 'key') return [action.name, action.button?.label ?? ''].filter(Boolean);
  if (action.kind === 'scroll') return ['Scroll'];
  if (action.kind === 'open' && !action.control) return ['Double-click'];
  if (!('control' in action) || !action.control) return [];
  const { code = '', name, label, menus = [] } = action.control;
  // A menu item's name is its text, and two menus may hold the same one.
  const path = [...menus, label].join(' > ');
  return (action.kind === 'function' && menus.length > 0 ? [code, path] : [code, name, label]).filter(Boolean);
}

/** The confirmation points that cover an action, the most specific first. */
export function pointsOf(action: Action, at: Situation, isBatch: boolean): Point[] {
  if (action.kind === 'scroll' || action.kind === 'logon') return [];
  if (action.kind === 'edit')
    return action.selects
      ? ['all_writes']
      : [...(isBatch ? ['batch_fields' as const] : []), 'field_writes', 'all_writes'];
  const { kind } = parseCommand(action.kind === 'command' ? action.text : at.command);
  const fromMenu = sap.isMenuTransaction(at.transaction) && (kind === 'function' || action.kind === 'open');
  return kind === 'transaction' || fromMenu ? ['transactions', 'all_writes'] : ['all_writes'];
}

function blockage(action: Action, at: Situation, terms: Terms): string | undefined {
  const typed = action.kind === 'command' ? action.text : at.command;
  const refusal = (action.kind === 'edit' ? (action.commands ?? []) : [typed])
    .map((text) => blockedCommand(text, terms))
    .find(Boolean);
  if (refusal) return action.kind === 'edit' ? `${refusal} It was attempted via command field.` : refusal;
  const command = parseCommand(typed);
  const leaves =
    (action.kind === 'command' &&
      (command.kind === 'leave' || (command.kind === 'transaction' && !command.newSession))) ||
    (action.kind === 'key' &&
      !at.command &&
      (at.popup ? action.vkey === sap.Key.cancel : sap.LEAVING_KEYS.has(action.vkey)));
  return leaves ? undefined : withheld(at, terms);
}

function blockedCommand(text: string, terms: Terms): string | undefined {
  const command = parseCommand(text);
  if (!('code' in command) || sap.isMenuTransaction(command.code)) return undefined;
  const code = /[*?]/.test(command.code) ? undefined : policyCode(command.code);
  if (!code)
    return command.kind === 'transaction' ? `${JSON.stringify(text)} holds no transaction code to check.` : undefined;
  const blocked = terms.blocks(code);
  const subject =
    command.kind === 'log-off' ? `${JSON.stringify(text)} is a session command, and` : `Transaction ${code}`;
  return blocked && `${subject} ${blocked}. ${USERS_CALL}`;
}

function outsideProfile(verdict: Verdict, profile: Profile, { system, client }: Situation): string | undefined {
  const changesData = verdict.class === 'commit' && (verdict.effect === 'saves' || verdict.effect === 'changes');
  const limit = `The ${profile} profile is in force in ${system}, client ${client}`;
  if (profile === 'exploration') return `${limit}: it reads screens and does nothing else.`;
  return profile === 'analyst' && changesData
    ? `${verdict.reason} ${limit}: it runs reports and changes nothing.`
    : undefined;
}

function exportsData(action: Action, at: Situation): boolean {
  if (sap.isExportPopup(`${at.program}:${at.screen}`)) return action.kind !== 'key' || action.vkey !== sap.Key.cancel;
  const typed = action.kind === 'command' ? action.text : action.kind === 'edit' ? action.commands?.[0] : at.command;
  const command = parseCommand(typed ?? '');
  const control = action.kind === 'function' ? action.control : action.kind === 'key' ? action.button : undefined;
  return (
    (command.kind === 'function' && sap.isExportCode(command.code)) ||
    sap.isExportCode(control?.code ?? '') ||
    [control?.label ?? '', control?.tooltip ?? ''].some(isExport)
  );
}
