import type { TreeNode } from '../../../bridge/protocol.ts';
import { MESSAGE_POPUP_PROGRAM } from '../../guard/standard.ts';
import { Batch, type Handle } from '../batch.ts';
import { findBoxes } from './boxes.ts';
import { flatten, shortId, toElement } from './elements.ts';
import { labelElements } from './labels.ts';
import type { Element, Identity, Message, Screen } from './model.ts';

const MESSAGE_ICONS: Record<string, string> = { M_INFO: 'I', M_WARN: 'W', M_ERRO: 'E', M_CRIT: 'A', M_ABOR: 'A' };

/**
 * Completes the tree of the active window with what `GetObjectTree` cannot give, in one batch. `known` saves reading
 * what does not change during a logon.
 */
export async function readScreen(
  tree: TreeNode,
  read: (batch: Batch) => Promise<void>,
  known?: Identity,
): Promise<Screen> {
  const window = toElement(tree);
  labelElements(window);
  const all = flatten(window);
  const byId = new Map(all.map((element) => [element.id, element]));
  const elements = all.filter(({ cell }) => !cell);
  findBoxes(elements);
  const level = Number(/\d+/.exec(window.id)?.[0] ?? 0);

  const batch = new Batch();
  const info = batch.root.get('Info');
  const [transaction, program, number] = [info.get('Transaction'), info.get('Program'), info.get('ScreenNumber')];
  const identity = known ? () => known : askIdentity(info);
  const mainTitle = level > 0 ? batch.find('wnd[0]').get('Text') : undefined;
  const statusMessage = askStatusMessage(batch, tree, level, byId);
  const completions = elements.map((element) => askState(batch, element));
  await read(batch);
  for (const complete of completions) complete?.();

  const title = window.text.trim();
  return {
    ...identity(),
    transaction: transaction.text.trim(),
    program: program.text.trim(),
    number: number.number,
    window,
    level,
    title,
    mainTitle: mainTitle?.text.trim() ?? title,
    message: (level > 0 && popupMessage(elements, program.text.trim())) || statusMessage(),
    elements,
    byId,
  };
}

function askIdentity(info: Handle): () => Identity {
  const [system, client, user] = [info.get('SystemName'), info.get('Client'), info.get('User')];
  return () => ({ system: system.text, client: client.text, user: user.text });
}

function askStatusMessage(
  batch: Batch,
  tree: TreeNode,
  level: number,
  byId: Screen['byId'],
): () => Message | undefined {
  const own = tree.children?.find(({ properties }) => properties.Type === 'GuiStatusbar')?.properties;
  const shown = own?.Text?.trim() ? own : undefined;
  if (!shown && level === 0) return () => undefined;

  const bar = batch.find(`wnd[${shown ? level : 0}]/sbar`);
  const [text, type] = shown ? [] : [bar.get('Text'), bar.get('MessageType')];
  const [id, number] = [bar.get('MessageId'), bar.get('MessageNumber')];
  const cursor =
    level > 0 || shown?.MessageType === 'E' ? batch.root.get('ActiveWindow').get('SystemFocus').get('Id') : undefined;
  return () => {
    const message: Message = {
      type: (shown?.MessageType ?? type?.optional?.text ?? '').trim(),
      text: (shown?.Text ?? text?.optional?.text ?? '').trim(),
      code: `${id.optional?.text.trim() ?? ''} ${number.optional?.text.trim() ?? ''}`.trim(),
    };
    if (message.type === 'E') message.field = byId.get(shortId(cursor?.optional?.text ?? ''));
    return message.text ? message : undefined;
  };
}

/** Recognised by field names and icon, since the words depend on the language. */
function popupMessage(elements: Element[], program: string): Message | undefined {
  const lines = elements.filter(({ name }) => /^MESSTXT\d/.test(name));
  if (lines.length === 0 && program !== MESSAGE_POPUP_PROGRAM) return undefined;
  const icon = elements.find(({ name, icon }) => icon && /^IK\d/.test(name))?.icon ?? '';
  const text = lines.map(({ text }) => text.trim()).join(' ');
  // A message of no known type is not passed over as information.
  return { type: MESSAGE_ICONS[icon.slice(0, 6).toUpperCase()] ?? 'W', text: text.trim(), code: '' };
}

/** Adds the reads that an element needs, and returns what stores their answers. */
function askState(batch: Batch, element: Element): (() => void) | undefined {
  switch (element.kind) {
    case 'checkbox':
    case 'radio': {
      const selected = batch.find(element.id).get('Selected');
      return () => (element.selected = selected.flag);
    }
    case 'editor': {
      const text = batch.find(element.id).get('Text');
      return () => (element.text = text.text);
    }
    case 'grid': {
      const grid = batch.find(element.id);
      const [rows, columns] = [grid.get('RowCount'), grid.get('ColumnCount')];
      return () => (element.extent = rows.optional && { rows: rows.number, columns: columns.optional?.number });
    }
    case 'table':
    case 'list': {
      const table = batch.find(element.id);
      const bar = table.get('VerticalScrollbar');
      const [top, lastTop] = [bar.get('Position'), bar.get('Maximum')];
      const page = element.kind === 'table' ? table.get('VisibleRowCount') : bar.get('PageSize');
      return () => {
        const last = lastTop.optional?.number ?? 0;
        const cellRows = element.kind === 'table' ? element.children.map(({ cell }) => (cell?.row ?? -1) + 1) : [];
        const visibleRows = Math.max(page.optional?.number ?? 0, ...cellRows);
        element.extent = { rows: last + visibleRows, top: top.optional?.number ?? 0, lastTop: last, visibleRows };
      };
    }
    case 'tree': {
      const nodes = batch.find(element.id).get('GetAllNodeKeys').get('Count');
      return () => (element.extent = { rows: nodes.optional?.number ?? 0 });
    }
    default:
      return undefined;
  }
}
