import { Code } from '../../../bridge/errors.ts';
import { invalid } from '../automation/errors.ts';
import { action, constants, type Members, part, property, writable } from '../automation/members.ts';
import { plain } from './common-members.ts';
import type { Element } from './element.ts';

const COMBO_TEXT_LENGTH = 255;

/** Only a real label that the dictionary ties to the field counts; a caption in a text field does not. */
function leftLabel({ parent, widget }: Element): Element | null {
  const tied = (other: Element): boolean =>
    other.widget.type === 'GuiLabel' && other.read('Name') === widget.props.Name;
  return parent?.children.find(tied) ?? null;
}

const labelled: Members<Element> = { LeftLabel: property(leftLabel), RightLabel: property(() => null) };

const caret: Members<Element> = {
  CaretPosition: writable(
    'i',
    (self) => self.read('CaretPosition', 0),
    ({ widget }, position) => (widget.props.CaretPosition = position),
  ),
};

export const label: Members<Element> = {
  ...caret,
  ...plain({ ColorIndex: 0, ColorIntensified: false, ColorInverse: false, IsHotspot: false, IsListElement: false }),
  ...plain({ RowText: '', Highlighted: false, MaxLength: 0, Numerical: false }),
  DisplayedText: property((self) => self.read('Text')),
};

function shownText(self: Element): string {
  const text = String(self.read('Text'));
  return self.secret ? '*'.repeat(Number(self.read('MaxLength')) || text.length) : text;
}

export const textField: Members<Element> = {
  ...caret,
  ...labelled,
  ...plain({ MaxLength: 0, Required: false, Numerical: false, Highlighted: false, IsHotspot: false, IsOField: false }),
  ...plain({ IsLeftLabel: false, IsRightLabel: false, IsListElement: false }),
  DisplayedText: property(shownText),
  Text: writable('s', shownText, (self, text) => {
    if (text.length > (Number(self.read('MaxLength')) || Number.POSITIVE_INFINITY)) invalid();
    self.edit('Text', text);
  }),
};

/** It reads as not changeable, and takes input all the same. */
export const okCodeField: Members<Element> = {
  ...plain({ Opened: true }),
  Text: writable(
    's',
    (self) => self.read('Text'),
    (self, text) => (self.covered ? invalid() : (self.widget.props.Text = text)),
  ),
};

export const button: Members<Element> = {
  ...labelled,
  Press: action('', (self) => {
    const key = self.widget.command?.key;
    self.assertUsable(key === undefined ? Code.invalidArgument : Code.keyNotEnabled);
    if (key === undefined) self.trigger();
    else self.dialog.press(key);
  }),
};

export const menu: Members<Element> = {
  Select: action('', (self) => {
    self.assertUsable(Code.menuDisabled);
    if (self.children.length === 0) self.trigger();
  }),
};

export const tab: Members<Element> = { Select: action('', (self) => (self.covered ? invalid() : self.trigger())) };

export const tabStrip: Members<Element> = {
  SelectedTab: property(({ children }) => children.find((child) => child.children.length > 0) ?? null),
  LeftTab: property(({ children }) => children[0] ?? null),
};

/** A field with a function code makes a round trip as soon as it changes. */
function change(self: Element, name: string, value: string | boolean): void {
  self.edit(name, value);
  if (self.widget.run) self.trigger();
}

const flushing: Members<Element> = { ...labelled, Flushing: property(({ widget }) => widget.run !== undefined) };
const selected = ({ widget }: Element): boolean => widget.props.Selected === true;

export const checkBox: Members<Element> = {
  ...flushing,
  ...plain({ ColorIndex: 0, IsListElement: false, RowText: '' }),
  Selected: writable('b', selected, (self, ticked) => change(self, 'Selected', ticked)),
};

function radioGroup(self: Element): Element[] {
  const together = ({ widget }: Element): boolean =>
    widget.type === 'GuiRadioButton' && widget.binding?.field.name === self.widget.binding?.field.name;
  return self.parent?.children.filter(together) ?? [];
}

function selectRadio(self: Element): void {
  self.assertUsable();
  for (const { widget } of radioGroup(self)) widget.props.Selected = false;
  change(self, 'Selected', true);
}

export const radioButton: Members<Element> = {
  ...flushing,
  Selected: writable('b', selected, (self, on) => on && selectRadio(self)),
  Select: action('', selectRadio),
  GroupCount: property((self) => radioGroup(self).length),
  GroupPos: property((self) => radioGroup(self).indexOf(self) + 1),
  GroupMembers: property(radioGroup),
};

function entriesOf({ widget, dialog }: Element): { Key: string; Value: string; Pos: number }[] {
  return (widget.entries ?? []).map(([key, text], index) => ({
    Key: key || ' ',
    Value: dialog.say(text),
    Pos: index + 1,
  }));
}

function comboValue(self: Element): string | undefined {
  return self.widget.entries && (entriesOf(self).find(({ Key }) => Key === self.read('Key'))?.Value ?? '');
}

/** A dropdown in a scene may come without entries, and then takes anything. */
function choose(self: Element, by: 'Key' | 'Value', wanted: string): void {
  if (!self.widget.entries) {
    self.edit('Key', wanted);
    Object.assign(self.widget.props, { Value: wanted, Text: wanted.padEnd(COMBO_TEXT_LENGTH) });
  } else change(self, 'Key', entriesOf(self).find((entry) => entry[by] === wanted)?.Key ?? invalid());
}

export const comboBox: Members<Element> = {
  ...flushing,
  ...plain({ Required: false, ShowKey: false, Highlighted: false }),
  Text: writable('s', (self) => comboValue(self)?.padEnd(COMBO_TEXT_LENGTH) ?? self.read('Text'), invalid),
  Key: writable(
    's',
    (self) => self.read('Key'),
    (self, key) => choose(self, 'Key', key),
  ),
  Value: writable(
    's',
    (self) => comboValue(self) ?? self.read('Value'),
    (self, value) => choose(self, 'Value', value),
  ),
  Entries: property((self) => entriesOf(self).map((entry) => part('GuiComboBoxEntry', constants(entry)))),
  SetKeySpace: action('', (self) => choose(self, 'Key', ' ')),
};
