import { parseCommand } from './command.ts';
import type { Action, Commit, Control, Situation, Verdict } from './model.ts';
import * as sap from './standard.ts';
import { HARMLESS_KEYS, Key, LEAVING_KEYS } from './standard.ts';
import * as words from './words.ts';

const VIEW: Verdict = { class: 'view' };
const commit = (effect: Commit['effect'], reason: string): Commit => ({ class: 'commit', effect, reason });
const SAVES = commit('saves', 'This saves or posts.');
const CHANGES = commit('changes', 'This changes data or the session.');
const ANSWERS = commit('saves', 'This answers a popup that may save.');
const UNKNOWN = commit('unknown', 'Sapwright does not know what this does. It may change data.');

/** What an action would do in this situation. Whatever is not known to be harmless is a commit. */
export function classify(action: Action, at: Situation): Verdict {
  switch (action.kind) {
    case 'scroll':
      // To the program, that round trip looks like Enter.
      return action.reachesServer ? withCommandField(ofRoundTrip(at), at) : VIEW;
    case 'logon':
    case 'navigate':
      return withCommandField(VIEW, at);
    case 'edit':
      return { class: 'edit' };
    case 'command':
      return ofCommand(action.text, at);
    case 'key':
      if (action.vkey === Key.enter && at.command && !at.popup) return ofCommand(at.command, at);
      return withCommandField(ofKey(action.vkey, action.button, at), at);
    case 'function':
      return withCommandField(ofFunction(action.control, at), at);
    case 'open':
      return withCommandField(at.popup ? ofPopupAnswer(at) : ofOpening(action.control, action.link, at), at);
  }
}

/** Any round trip may carry the command field along. */
function withCommandField(verdict: Verdict, at: Situation): Verdict {
  if (at.popup || (verdict.class === 'commit' && verdict.effect !== 'unknown')) return verdict;
  const typed = ofCommand(at.command, at);
  return typed.class === 'commit' ? typed : verdict;
}

function ofCommand(text: string, at: Situation): Verdict {
  const command = parseCommand(text);
  switch (command.kind) {
    case 'none':
    case 'sessions':
      return VIEW;
    case 'leave':
      return ofEnding(at);
    case 'log-off':
      return commit('changes', 'This ends SAP sessions, and their unsaved input is lost.');
    case 'key':
      return ofKey(command.vkey, undefined, at);
    case 'transaction':
      if (command.runs) return commit('changes', 'This skips the first screen, so the transaction may run at once.');
      return command.newSession ? VIEW : ofEnding(at);
    case 'function': {
      const { code } = command;
      const starts = sap.isMenuTransaction(at.transaction) && /^[\w.-]+$/.test(code) && !text.includes('=');
      if (starts) return VIEW;
      if (sap.isPagingCode(code)) return ofRoundTrip(at);
      if (sap.isLeavingCode(code) && isStandard(at) && !at.popup) return ofLeaving(at);
      return ofFunction({ name: code, label: code, code }, at);
    }
  }
}

function ofKey(vkey: number, button: Control | undefined, at: Situation): Verdict {
  if (vkey === Key.save) return SAVES;
  if (at.popup && vkey === Key.cancel) return VIEW;
  // A screen may bind any key to anything, so its button has the first word.
  const known = button && knownChange(button, at);
  if (known) return known;
  const isScanner = [at.transaction, at.program].some(sap.isRadioFrequency) && !at.popup;
  if (isScanner && (vkey === Key.help || vkey === Key.valueHelp))
    return commit('saves', 'On a scanner screen, this key may post.');
  if (sap.PAGING_KEYS.has(vkey)) return ofRoundTrip(at);
  if (HARMLESS_KEYS.has(vkey) || sap.isSelectingProgram(at.program)) return VIEW;
  if (at.popup && (vkey === Key.enter || vkey === Key.choose)) return ofPopupAnswer(at);
  if (vkey === Key.enter) return ofEnter(at);
  if (LEAVING_KEYS.has(vkey) && !at.popup) return ofLeaving(at);
  if (vkey === Key.execute && (at.popup ? onlySelects(at) : executesDisplayReport(at))) return VIEW;
  if (vkey === Key.choose && !button && (isStandard(at) || at.program === 'SAPMSSY0'))
    return ofOpening({ name: '', label: at.cursor ?? '' }, false, at);
  return ofFunction(button ?? { name: '', label: '' }, at);
}

function heldSave({ messageType, harmlessCause }: Situation): Commit | undefined {
  if (harmlessCause) return undefined;
  if (messageType === 'W') return commit('saves', 'This confirms a warning that may hold back a save.');
  // SAP keeps the function that an error interrupted, and Enter takes it up again.
  return messageType === 'E' ? commit('saves', 'This may resume a save that an error held back.') : undefined;
}

/** To the program, paging can look like Enter. */
function ofRoundTrip(at: Situation): Verdict {
  const posts = !at.popup && (sap.postsOnEnter(at.transaction) || sap.postsOnEnter(at.program));
  return heldSave(at) ?? (posts ? commit('saves', 'Enter posts on this screen, and paging may too.') : VIEW);
}

/** A cell or node mostly holds data, so only its icon, or a label as short as a button's, tells of a function. */
function ofOpening(control: Control | undefined, isLink: boolean | undefined, at: Situation): Verdict {
  if (!control || sap.isMenuTransaction(at.transaction)) return VIEW;
  const { label, icon } = control;
  const isKey = /\d/.test(label);
  const longestVerb = isStandard(at) ? (isLink ? 1 : 0) : 2;
  const mayBeVerb = !isKey && label.split(/\s+/).length <= longestVerb;
  const known = knownChange({ name: '', label: mayBeVerb ? label : '', icon }, at);
  const runs = isLink && (sap.isFunctionIcon(icon ?? '') || (!isKey && !isStandard(at)));
  return known ?? (runs ? UNKNOWN : ofRoundTrip(at));
}

function ofEnter(at: Situation): Verdict {
  const verdict = ofRoundTrip(at);
  if (verdict.class === 'commit') return verdict;
  if (at.program === sap.LOGON_PROGRAM || isStandard(at)) return VIEW;
  return commit('unknown', 'This is not a standard SAP program, and Enter may post in it.');
}

function onlySelects(at: Situation): boolean {
  const place = `${at.program}:${at.screen}`;
  if (sap.isSelectingProgram(at.program) || sap.isSelectingPopup(place)) return true;
  // A customer program that answers a double-click or Back with a popup may save what that is given.
  const isCustomers = !isStandard(at) && callsProgram(at.popup?.opener);
  return at.harmlessCause && !isCustomers && (sap.isGeneralPopup(place) || sap.isMonitorPopup(place));
}

/** Whether the program decides what follows, and not SAP's value help or list viewer. */
function callsProgram(action?: Action): boolean {
  if (action?.kind === 'key') return [Key.enter, Key.choose, ...LEAVING_KEYS].includes(action.vkey);
  return action?.kind === 'open';
}

function ofPopupAnswer(at: Situation): Verdict {
  if (onlySelects(at)) return VIEW;
  if (at.program === sap.MESSAGE_POPUP_PROGRAM && (at.messageType !== 'W' || at.harmlessCause)) return VIEW;
  if (at.program === sap.LOGON_PROGRAM) return commit('changes', "This may end the user's other logons.");
  return sap.isQuestionProgram(at.program) || !at.harmlessCause ? ANSWERS : UNKNOWN;
}

function ofFunction(control: Control, at: Situation): Verdict {
  const { name, label, tooltip = '', icon = '', code = '', menus } = control;
  const known = knownChange(control, at);
  if (known) return known;
  if (at.popup && sap.isQuestionProgram(at.program)) return ofQuestionButton(control, at);
  if (sap.isSelectingProgram(at.program) || sap.isSelectionButton(name)) return VIEW;
  if (sap.isHarmlessCode(code) || sap.isHarmlessIcon(icon) || sap.isOpeningButton(`${at.program}:${name}`)) return VIEW;
  if (at.popup && at.program === sap.MESSAGE_POPUP_PROGRAM) return ofPopupAnswer(at);
  // "Choose" or "Check" may be how this popup lets a save go on.
  if (at.popup && !at.harmlessCause) return ANSWERS;
  if (!isStandard(at)) return UNKNOWN;
  // Only the window's menus, which show no codes, follow SAP's style guide.
  const [menu = '', submenu] = code ? [] : (menus ?? []);
  const leaves = menu && !submenu && (words.isEditMenu(menu) ? words.isLeave(label) : words.isBack(label));
  if (leaves) return ofLeaving(at);
  if (sap.isStandardHarmlessCode(code) || sap.isStandardHarmlessIcon(icon)) return VIEW;
  return [label, tooltip].some(words.isStandardFunction) || words.isNavigationMenu(menu) ? VIEW : UNKNOWN;
}

function ofQuestionButton({ name, label }: Control, at: Situation): Verdict {
  // A program can rename the first two buttons only.
  if (sap.isCancelButton(name) || (name === 'BUTTON_3' && words.isLeave(label))) return VIEW;
  const saysNo = sap.isNoButton(name) && words.isNo(label) && at.popup?.questionReadable;
  return saysNo ? ofLeaving(at) : commit('saves', 'This answers a question that may save.');
}

function knownChange(
  { label, tooltip = '', icon = '', code = '', menus = [] }: Control,
  at: Situation,
): Commit | undefined {
  if (sap.isSaveCode(code) || sap.isSaveIcon(icon)) return SAVES;
  // "Delete filter" and "Save list in file" change nothing in SAP.
  if (sap.isHarmlessCode(code)) return undefined;
  // Nor does "Alle Mark. löschen", though what stands in a Delete menu does.
  const isKnown = isStandard(at) && words.isStandardFunction(label);
  const texts = isKnown ? menus : [label, tooltip, ...menus];
  if (texts.some(words.saysSave)) return SAVES;
  if (sap.isSelectingProgram(at.program)) return undefined;
  return sap.isChangeCode(code) || sap.isChangeIcon(icon) || texts.some(words.saysChange) ? CHANGES : undefined;
}

function ofLeaving(at: Situation): Verdict {
  return at.userInput ? commit('discards', 'This leaves a screen with unsaved input that a person typed.') : VIEW;
}

/** Another transaction ends this one, and those that called it. */
function ofEnding(at: Situation): Verdict {
  if (!at.userInputBehind) return ofLeaving(at);
  return commit(
    'discards',
    'A screen with unsaved input that a person typed may be open behind this one, and is left too.',
  );
}

function executesDisplayReport({ transaction, program, screen }: Situation): boolean {
  // A report that another one calls runs under the caller's transaction code.
  if (!isSaps(program) || !sap.isSelectionScreen(`${program}:${screen}`)) return false;
  return sap.isDisplayReport(transaction) || sap.isDisplayReport(program);
}

function isStandard({ transaction, programs }: Situation): boolean {
  return !programs.includes('') && [transaction, ...programs].every(isSaps);
}

function isSaps(name: string): boolean {
  return name.startsWith('/') ? sap.isSapNamespace(name) : !sap.isCustomerObject(name);
}
