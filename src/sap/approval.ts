// Questions are built only from what the server saw. Every text from SAP or the assistant is quoted or on one line.
import { MASK } from '../../bridge/secrets.ts';
import { namesOf } from '../guard/decide.ts';
import type { Action, Commit } from '../guard/model.ts';
import type { Change, PendingCommit } from '../work/question.ts';
import { hiddenSelection } from './criteria.ts';
import type { History } from './history.ts';
import { commandField, type Element, fieldValue, isField, isQuestionReadable, type Screen } from './screen/model.ts';

const LINES_SHOWN = 200;
const OTHER_FIELDS_SHOWN = 15;
const VALUE_SHOWN = 1000;
const TRANSPORT_REQUEST = /^[A-Z][A-Z0-9]{2}K[A-Z0-9]\d{5}$/;

export function pendingCommit(
  action: Action,
  { effect, reason }: Commit,
  screen: Screen,
  history: History,
  markedRows: string[],
): PendingCommit {
  const { system, client, user, transaction, program, level, message } = screen;
  const { changes } = history;
  const fields = screen.elements.filter((element) => isField(element) && fieldValue(element) && !element.secret);
  const texts = screen.elements.map(({ kind, label, page }) => (kind === 'text' ? label : page)).filter(Boolean);
  const others = fields.filter((field) => !changes.has(screen, field)).map((field) => fieldLine(screen, field));
  const sections = {
    'Marked rows': markedRows.map(oneLine),
    'Done before, and not saved yet': changes.actions.map(oneLine),
    'Opened with': changes.choices.map(({ label, after }) => `${oneLine(label)}: ${quote(after)}`),
    'Also on the screen': atMost(others, OTHER_FIELDS_SHOWN),
  };
  return {
    system,
    client,
    user,
    transaction,
    program,
    screen: screen.number,
    title: screen.mainTitle,
    action: describe(action, screen),
    control: namesOf(action, history.situation(screen))[0] ?? describe(action, screen),
    effect,
    reason,
    popup: level > 0 ? { title: screen.title, text: texts.join(' '), readable: isQuestionReadable(screen) } : undefined,
    message:
      message && message.type !== 'S' ? { type: message.type, code: message.code, text: message.text } : undefined,
    transportRequest: fields.map((field) => field.text.trim()).find((text) => TRANSPORT_REQUEST.test(text)),
    changes: history.changesAtStake(action, screen),
    sections: Object.entries(sections).flatMap(([heading, lines]) => (lines.length > 0 ? { heading, lines } : [])),
  };
}

export function commitText(commit: PendingCommit): string {
  const { action, system, client, user, reason, transaction, title, popup, message, transportRequest } = commit;
  return [
    `${action} in ${system}, client ${client}, as ${user}?`,
    reason,
    '',
    `Transaction ${transaction}: ${quote(title)}`,
    popup && `Popup ${quote(popup.title)}${popup.text && `: ${quote(popup.text)}`}`,
    popup && !popup.readable && 'Its text cannot be read from here. Look at SAP GUI before you answer.',
    message && `Message ${message.type} ${message.code}: ${quote(message.text)}`,
    transportRequest && `Transport request: ${transportRequest}`,
    ...section('Changes', changeLines(commit.changes)),
    ...commit.sections.flatMap(({ heading, lines }) => section(heading, lines)),
  ]
    .filter((line) => typeof line === 'string')
    .join('\n');
}

/** For an action that commits nothing, and asks because of a confirmation point. */
export function pointText(point: string, title: string, values: string[], action: Action, screen: Screen): string {
  return [
    `Run ${title} in ${screen.system}, client ${screen.client}, transaction ${screen.transaction}?`,
    `You are asked because the confirmation point ${point} is on. First action: ${describe(action, screen)}.`,
    ...section('With', values.map(oneLine)),
  ].join('\n');
}

export function describe(action: Action, screen: Screen): string {
  const typed = commandField(screen)?.text.trim();
  const command = typed ? ` with the command ${quote(typed)}` : '';
  switch (action.kind) {
    case 'key': {
      const { button, name } = action;
      return `Press ${button?.label && button.label !== name ? `${quote(button.label)} (${name})` : name}${command}`;
    }
    case 'function': {
      const { menus = [], label, name } = action.control;
      return `Choose ${quote([...menus, label || name].join(' > '))}${command}`;
    }
    case 'command':
      return `Run the command ${quote(action.text)}`;
    case 'edit':
      return `${action.selects ? 'Mark' : 'Fill in'} ${quote(action.label)}`;
    case 'open':
    case 'navigate':
      return `Choose ${quote(action.label)}${command}`;
    default:
      return `Scroll${command}`;
  }
}

function section(heading: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : ['', `${heading}:`, ...atMost(lines, LINES_SHOWN).map((line) => `  ${line}`)];
}

function atMost(lines: string[], most: number): string[] {
  return lines.length > most ? [...lines.slice(0, most), `and ${lines.length - most} more`] : lines;
}

/** Neighbouring cells of a row share a line. */
function changeLines(changes: Change[]): string[] {
  const lines: string[] = [];
  for (const [index, change] of changes.entries()) {
    const [{ group, earlier }, previous] = [change, changes[index - 1]];
    if (group && previous?.group === group && previous.earlier === earlier)
      lines.push(`${lines.pop()}, ${changeLine(change)}`);
    else lines.push(`${group ? `${oneLine(group)}: ` : ''}${changeLine(change)}`);
  }
  return lines;
}

function changeLine({ label, before, after, byPerson, earlier }: Change): string {
  const values = after === MASK ? MASK : `${before === undefined ? '(not seen)' : quote(before)} → ${quote(after)}`;
  return `${oneLine(label)}: ${values}${byPerson ? ' (typed in SAP GUI)' : ''}${earlier ? ' (entered earlier)' : ''}`;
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
