// Lays out the facts of a commit.
import { MASK } from '../../../bridge/secrets.ts';
import type { Change, PendingCommit } from '../../work/question.ts';
import { element } from './dom.ts';

const TITLES = ['Field', 'Old value', 'New value'];
/** A longer value gets the table's whole width. */
const FITS_A_COLUMN = 200;

export function commitFacts(commit: PendingCommit): HTMLElement[] {
  const { system, client, user, transaction, title, popup, message, transportRequest, changes, sections } = commit;
  const facts = {
    System: `${system}, client ${client}, as ${user}`,
    Transaction: `${transaction}: ${title}`,
    Popup: popup && [popup.title, popup.text].filter(Boolean).join(': '),
    Message: message && `${message.text} (${[message.type, message.code].join(' ').trim()})`,
    'Transport request': transportRequest,
  };
  const pairs = Object.entries(facts).flatMap(([name, text]) =>
    text ? [element('dt', {}, name), element('dd', {}, text)] : [],
  );
  return [
    element('p', { className: 'faint' }, commit.reason),
    element('dl', {}, ...pairs),
    ...(changes.length > 0 ? [changeTable(changes)] : []),
    ...sections.flatMap(({ heading, lines }) => [
      element('h4', {}, heading),
      element('ul', {}, ...lines.map((line) => element('li', {}, line))),
    ]),
  ];
}

function changeTable(changes: Change[]): HTMLElement {
  const table = element('table', {}, element('caption', {}, `Changes (${changes.length})`));
  const titles = TITLES.map((title) => element('th', { scope: 'col' }, title));
  table.createTHead().append(element('tr', {}, ...titles));
  let body: HTMLElement | undefined;
  for (const [index, change] of changes.entries()) {
    const { group } = change;
    if (!body || group !== changes[index - 1]?.group) {
      body = table.createTBody();
      if (group) body.append(element('tr', {}, element('th', { scope: 'rowgroup', colSpan: titles.length }, group)));
    }
    body.append(...changeRows(change));
  }
  return table;
}

function changeRows({ label, before, after, byPerson, earlier }: Change): HTMLElement[] {
  const notes = [byPerson && 'typed in SAP GUI', earlier && 'entered earlier'].filter(Boolean).join(', ');
  const cells = [
    element('th', { scope: 'row' }, label, notes && element('small', {}, notes)),
    element('td', {}, value(after === MASK ? MASK : before)),
    element('td', { className: 'new' }, value(after)),
  ];
  if ([before, after].every((shown) => String(shown).length <= FITS_A_COLUMN)) return [element('tr', {}, ...cells)];
  return cells.map((cell, column) => {
    if (column > 0) cell.prepend(element('small', {}, TITLES[column]));
    return element('tr', {}, Object.assign(cell, { colSpan: TITLES.length }));
  });
}

function value(shown: string | boolean | undefined): HTMLElement {
  if (typeof shown === 'boolean') return element('span', {}, shown ? 'on' : 'off');
  return shown ? element('bdi', {}, shown) : element('i', {}, shown === '' ? 'empty' : 'not seen');
}
