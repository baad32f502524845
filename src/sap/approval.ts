import { MASK } from '../../bridge/secrets.ts';
import type { Action, Commit } from '../guard/model.ts';
import type { Answer, Question } from '../work/operation.ts';
import type { Batch } from './batch.ts';
import type { Change, Changes } from './changes.ts';
import { hiddenSelection } from './criteria.ts';
import { commandField, type Element, fieldValue, isField, type Screen } from './screen/model.ts';

const CHANGES_SHOWN = 100;
const OTHER_FIELDS_SHOWN = 15;
const VALUE_SHOWN = 1000;
const TRANSPORT_REQUEST = /^[A-Z][A-Z0-9]{2}K[A-Z0-9]\d{5}$/;

const NOT_RETRIED = 'Nothing was sent to SAP. Do not retry it or look for another way; tell the user.';

export const REFUSALS: Record<Exclude<Answer, 'approved'>, string> = {
  declined: `The action was declined by user. ${NOT_RETRIED}`,
  expired: `Nobody answered the question in time, which counts as no. ${NOT_RETRIED}`,
  unreachable:
    "This action needs a person's approval, and this client does not support elicitation, so nobody can be asked. Nothing was sent to SAP. The user can do this step in SAP GUI, or use a client that can ask.",
  automatic:
    "This action needs a person's approval, and the client answered at once, without showing a dialog. Nothing was sent to SAP. The user can do this step in SAP GUI, or turn off the client's automatic answers.",
};

/** Built only from what the server saw. Every text from SAP or the assistant is quoted, so none can pose as a line. */
export function questionFor(action: Action, commit: Commit, screen: Screen, changes: Changes): Question {
  const { system, client, user, transaction, mainTitle, level, title, message } = screen;
  const fields = screen.elements.filter((element) => isField(element) && fieldValue(element) && !element.secret);
  const request = fields.map((field) => field.text.trim()).find((text) => TRANSPORT_REQUEST.test(text));
  const texts = screen.elements.filter(({ kind, label }) => kind === 'text' && label).map(({ label }) => label);
  const others = fields.filter((field) => !changes.has(screen, field));
  const lines = [
    `${describe(action, screen)} in ${system}, client ${client}, as ${user}?`,
    commit.reason,
    '',
    `Transaction ${transaction}: ${quote(mainTitle)}`,
    level > 0 && `Popup ${quote(title)}${texts.length > 0 ? `: ${quote(texts.join(' '))}` : ''}`,
    level > 0 && !isQuestionReadable(screen) && 'Its text cannot be read from here. Look at SAP GUI before you answer.',
    message && message.type !== 'S' && `Message ${message.type} ${message.code}: ${quote(message.text)}`,
    request && `Transport request: ${request}`,
    ...section('Changes:', changeLines(changes.list), CHANGES_SHOWN),
    ...section(
      'Also on the screen:',
      others.map((field) => fieldLine(screen, field)),
      OTHER_FIELDS_SHOWN,
    ),
  ];
  return { message: lines.filter((line) => typeof line === 'string').join('\n') };
}

export function isQuestionReadable({ elements }: Screen): boolean {
  const hasText = elements.some(
    ({ kind, text }) => (kind === 'text' || kind === 'field' || kind === 'caption') && text.trim(),
  );
  return hasText && !elements.some(({ type }) => type === 'HTMLViewer');
}

/** Asserts what the guard's decision rests on, so that the action cannot land on another screen. */
export function assertScreen(batch: Batch, screen: Screen): void {
  const info = batch.root.get('Info');
  info.assert('Program', screen.program);
  info.assert('ScreenNumber', screen.number);
  batch.root.get('ActiveWindow').assert('Text', screen.window.text);
  const command = commandField(screen);
  if (command) batch.find(command.id).assert('Text', command.text);
}

/** Asserts what an approval rests on besides: who and where, and every value that can be typed over. */
export function assertValues(batch: Batch, screen: Screen): void {
  const info = batch.root.get('Info');
  const facts = {
    SystemName: screen.system,
    Client: screen.client,
    User: screen.user,
    Transaction: screen.transaction,
  };
  for (const [member, value] of Object.entries(facts)) info.assert(member, value);
  for (const field of screen.byId.values()) {
    if (!isField(field) || !field.changeable || field.secret) continue;
    if (field.selected !== undefined) batch.find(field.id).assert('Selected', field.selected);
    else if (field.kind === 'field' || field.kind === 'editor') batch.find(field.id).assert('Text', field.text);
    else if (field.kind === 'dropdown' && field.key) batch.find(field.id).assert('Key', field.key);
  }
}

function describe(action: Action, screen: Screen): string {
  switch (action.kind) {
    case 'key':
      return `Press ${action.button?.label && action.button.label !== action.name ? `${quote(action.button.label)} (${action.name})` : action.name}${typedCommand(screen)}`;
    case 'function':
      return `Choose ${quote([...(action.control.menus ?? []), action.control.label || action.control.name].join(' > '))}`;
    case 'command':
      return `Run the command ${quote(action.text)}`;
    case 'open':
    case 'navigate':
    case 'edit':
      return `Choose ${quote(action.label)}${typedCommand(screen)}`;
    default:
      return `Scroll${typedCommand(screen)}`;
  }
}

function typedCommand(screen: Screen): string {
  const command = commandField(screen)?.text.trim();
  return command ? ` with the command ${quote(command)}` : '';
}

function section(heading: string, lines: string[], most: number): string[] {
  if (lines.length === 0) return [];
  const more = lines.length > most ? [`and ${lines.length - most} more`] : [];
  return ['', heading, ...[...lines.slice(0, most), ...more].map((line) => `  ${line}`)];
}

/** The cells of a row share a line. */
function changeLines(changes: Change[]): string[] {
  const lines = new Map<string | Change, string[]>();
  for (const change of changes)
    lines.set(change.group ?? change, [...(lines.get(change.group ?? change) ?? []), changeLine(change)]);
  return [...lines].map(
    ([group, parts]) => (typeof group === 'string' ? `${oneLine(group)}: ` : '') + parts.join(', '),
  );
}

function changeLine({ label, before, after, byPerson }: Change): string {
  const values = after === MASK ? MASK : `${before === undefined ? '(not seen)' : quote(before)} → ${quote(after)}`;
  return `${oneLine(label)}: ${values}${byPerson ? ' (typed in SAP GUI)' : ''}`;
}

function fieldLine(screen: Screen, field: Element): string {
  const hidden = hiddenSelection(screen, field);
  const value = [quote(fieldValue(field)), field.description && quote(field.description), hidden && `(${hidden})`]
    .filter(Boolean)
    .join(' ');
  return field.label ? `${oneLine(field.label)}: ${value}` : value;
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ');
}

function quote(value: string | boolean): string {
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  const rest = value.length - VALUE_SHOWN;
  return JSON.stringify(value.slice(0, VALUE_SHOWN)) + (rest > 0 ? ` and ${rest} more characters` : '');
}
