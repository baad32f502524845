// SAP GUI does not say which caption belongs to which field, so this pairs them as the eye does: along each line.
import { type Element, isSwitch } from './model.ts';

const LINE_TOLERANCE = 6;
/** Names that SAP and its developers give to text fields that serve as captions. */
const CAPTION_NAME = /LABEL|KEYW|^%_.*%-(TO_)?TEXT$/;
const SELECT_OPTION_BUTTON = /^%_(.+)_%_APP_%-VALU_PUSH$/;

/** Gives the children of a container, and of all below it, their labels. */
export function labelElements(container: Element): void {
  if (container.kind === 'table' || container.kind === 'menu' || container.children.length === 0) return;
  const children = container.children.filter(({ cell }) => !cell);
  for (const line of linesOf(children)) labelLine(line);
  labelSelectOptions(children);
  for (const child of children) {
    if (child.kind !== 'frame') child.label ||= child.defaultTooltip || child.tooltip;
    if (child.kind === 'editor') child.label ||= 'Text';
    labelElements(child);
  }
}

/** Without geometry, everything is one line in the order of the screen. */
function linesOf(elements: Element[]): Element[][] {
  const lines: Element[][] = [];
  for (const element of elements.toSorted((a, b) => a.top - b.top)) {
    const line = lines.at(-1);
    if (line?.[0] && element.top - line[0].top <= LINE_TOLERANCE) line.push(element);
    else lines.push([element]);
  }
  return lines.map((line) => line.sort((a, b) => a.left - b.left));
}

function labelLine(line: Element[]): void {
  let caption: Element | undefined;
  let fields: Element[] = [];
  const close = (next?: Element): void => {
    if (caption) applyCaption(caption, fields);
    caption = next;
    fields = [];
  };
  for (const [index, element] of line.entries()) {
    const previous = line[index - 1];
    if (element.kind === 'text' && previous && isBareSwitch(previous) && !caption) {
      applyCaption(element, [previous]);
    } else if (
      element.kind === 'text' ||
      ((previous !== caption || !caption) && isCaptionField(element, previous, nextBesideButtons(line, index)))
    ) {
      close(element);
    } else if (previous?.kind === 'field' && isPlainOutput(element) && (caption || !isPlainOutput(previous))) {
      previous.description = element.text.trim();
      element.kind = 'description';
    } else if (takesCaption(element)) {
      fields.push(element);
    } else if (element.kind !== 'button') {
      close();
    }
  }
  close();
}

function nextBesideButtons(line: Element[], index: number): Element | undefined {
  let next = index + 1;
  while (line[next]?.kind === 'button') next++;
  return line[next];
}

function takesCaption(element: Element): boolean {
  return element.kind === 'field' || element.kind === 'dropdown' || isBareSwitch(element);
}

function isBareSwitch(element: Element): boolean {
  return isSwitch(element) && !element.label;
}

/** A read-only text field that no dictionary entry stands behind. */
function isPlainOutput({ type, changeable, defaultTooltip, icon }: Element): boolean {
  return type === 'GuiTextField' && !changeable && !defaultTooltip && !icon;
}

function isCaptionField(element: Element, previous?: Element, next?: Element): boolean {
  if (element.type !== 'GuiTextField' || element.changeable || !element.text.trim()) return false;
  if (!next || !takesCaption(next)) return false;
  return CAPTION_NAME.test(element.name) || (isPlainOutput(element) && previous?.type !== 'GuiCTextField');
}

function applyCaption(caption: Element, fields: Element[]): void {
  const text = caption.text.trim().replace(/[_:\s]+$/, '');
  if (!text || fields.length === 0) return;
  caption.kind = 'caption';
  const parts = partsOf(text);
  const split = fields.length > 1 && parts.length === fields.length;
  for (const [index, field] of fields.entries()) {
    if (split) field.sharedCaption = text;
    // A further field has a meaning of its own, such as a currency, if the dictionary gives it one.
    field.label = (split && parts[index]) || (index > 0 && (field.defaultTooltip || field.tooltip)) || text;
  }
}

/** `Postleitzahl/Ort` has two parts, and so has `Suchbegriff 1/2`, whose second is `Suchbegriff 2`. */
function partsOf(caption: string): string[] {
  const parts = caption.split('/').map((part) => part.trim());
  const stem = parts[0]?.replace(/\d+$/, '') ?? '';
  return parts.map((part) => (/^\d+$/.test(part) ? stem + part : part));
}

/** Every upper limit is captioned "to", so it goes by its name instead. */
function labelSelectOptions(elements: Element[]): void {
  const lows = new Map(
    elements
      .filter(({ name, kind }) => kind === 'field' && name.endsWith('-LOW'))
      .map((low) => [low.name.slice(0, -4), low]),
  );
  if (lows.size === 0) return;
  for (const element of elements) {
    const isHigh = element.kind === 'field' && element.name.endsWith('-HIGH');
    const low = lows.get(isHigh ? element.name.slice(0, -5) : (SELECT_OPTION_BUTTON.exec(element.name)?.[1] ?? ''));
    if (!low) continue;
    element.label = `${low.label || low.defaultTooltip || low.name} ${isHigh ? 'to' : 'multiple selection'}`;
    // It repeats the lower limit's, and would make that one's name ambiguous.
    element.defaultTooltip = '';
  }
}
