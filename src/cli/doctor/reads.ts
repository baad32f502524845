// What the live check reads, and the kind of answer or the error number that the server counts on.
import { Code } from '../../../bridge/errors.ts';
import type { Get } from '../../../bridge/protocol.ts';

type Read = Omit<Get, 'op'>;
type Expected = 'string' | 'number' | 'boolean' | 'object' | 'null' | 'list' | number;

const ABSENT = 'wnd[0]/usr/txtNO_SUCH_FIELD';
const get = (member: string, rest?: Partial<Read>): Get => ({ op: 'get', member, ...rest });

export const SESSION_READS: [name: string, read: Get, expected?: Expected][] = [
  ['FindById', get('FindById', { args: ['wnd[0]'] }), 'object'],
  ['A member of that result', get('Text', { on: 0 }), 'string'],
  ['One member over many arguments', get('IsVKeyAllowed', { on: 0, each: [[0, 3, 11]] }), 'list'],
  ['A collection', get('Children', { items: ['Id', 'Type'] }), 'list'],
  ['A chain of members', get('Id', { via: ['Children', ['ElementAt', 0]] }), 'string'],
  ['Item in place of ElementAt', get('Item', { via: ['Children'], args: [0] })],
  ['Info.IsLowSpeedConnection', get('IsLowSpeedConnection', { via: ['Info'] }), 'boolean'],
  ['A missing element', get('FindById', { args: [ABSENT] }), Code.notFoundById],
  ['A missing element, without raising', get('FindById', { args: [ABSENT, false] }), 'null'],
  ['An index past the end', get('ElementAt', { via: ['Children'], args: [99] }), Code.indexNotFound],
  ['An unknown member', get('NoSuchMember'), Code.unknownName],
];

const of = (expected: Expected, ...members: string[]): [Read, Expected][] =>
  members.map((member) => [{ member }, expected]);
const list = (member: string, ...items: string[]): [Read, Expected] => [{ member, items }, 'list'];
const scrollbar = ['Position', 'Maximum', 'PageSize'].map((member): [Read, Expected] => [
  { via: ['VerticalScrollbar'], member },
  'number',
]);

/** Asked of the first element of each type on the screen. */
export const CONTROL_READS: Record<string, [read: Read, expected?: Expected][]> = {
  GuiStatusbar: [...of('string', 'MessageType', 'MessageId', 'MessageNumber'), [{ member: 'MessageHasLongText' }]],
  GuiUserArea: scrollbar,
  GuiCTextField: [...of('number', 'MaxLength'), ...of('boolean', 'Required', 'Numerical')],
  GuiCheckBox: of('boolean', 'Selected'),
  GuiRadioButton: of('boolean', 'Selected'),
  GuiComboBox: [list('Entries', 'Key', 'Value')],
  GuiTableControl: [...of('number', 'RowCount', 'VisibleRowCount'), ...scrollbar, list('Columns', 'Title')],
  GridView: [
    ...of('number', 'RowCount', 'ColumnCount', 'VisibleRowCount', 'FirstVisibleRow', 'ToolbarButtonCount'),
    ...of('string', 'FirstVisibleColumn', 'SelectedRows'),
    list('ColumnOrder'),
  ],
  Tree: [...of('number', 'GetTreeType'), list('GetNodesCol')],
};
