import { describe, expect, test } from 'vitest';
import { decide } from '../../src/guard/decide.ts';
import { Policy } from '../../src/guard/policy.ts';
import { Rights } from '../../src/guard/rights.ts';

const standard = {
  system: 'DEV',
  client: '100',
  transaction: 'MM02',
  program: 'SAPLMGMM',
  screen: 4004,
  command: '',
  messageType: '',
  harmlessCause: true,
  userInput: false,
};
const customer = { transaction: 'ZPOST', program: 'ZPOST', screen: 100 };
const question = { program: 'SAPLSPO1', screen: 100, popup: { questionReadable: true } };
const unreadable = { program: 'SAPLSPO1', screen: 500, popup: { questionReadable: false } };
const scanner = { transaction: 'LM05', program: 'SAPLLMOB' };
const popup = (program, screen, opener?) => ({ program, screen, popup: { questionReadable: true, opener } });
const link = (label, icon?) => ({ kind: 'open', label, link: true, control: { name: 'C', label, icon } });

const key = (vkey, button?) => ({
  kind: 'key',
  vkey,
  name: 'key',
  button: button && { name: 'btn', label: '', ...button },
});
const press = (label, rest = {}) => ({ kind: 'function', control: { name: 'B', label, ...rest } });
const command = (text) => ({ kind: 'command', text });
function outcome(action, place = {}, readOnly = false) {
  const at = { programs: [place.program ?? standard.program], ...standard, ...place };
  const rights = new Rights({ readOnly, profile: 'full', points: [] });
  return decide(action, at, new Policy([{ source: '' }]).at(at), rights).class;
}

describe('asks a person about', () => {
  test.each([
    ['the Save key', key(11), {}],
    ['a Post button on another key', key(23, { label: 'Buchen' }), {}],
    ['a save icon with any words', key(5, { label: 'Check', icon: 'F_SAVE' }), {}],
    ['Save bound to the Back key', key(3, { label: '保存' }), {}],
    ['Save in a menu', press('Sichern', { menus: ['Material'] }), {}],
    ['Delete in a menu that otherwise navigates', press('Delete', { menus: ['Goto'] }), {}],
    ['Cancel in a submenu, where it cancels something', press('Cancel', { menus: ['Order', 'Functions'] }), {}],
    ['an unknown button', press('Process'), {}],
    ['an unknown function key', key(7), {}],
    ['=SAVE', command('=SAVE'), {}],
    ['/11', command('/11'), {}],
    ['/h', command('/h'), {}],
    ['Enter with a function code typed earlier', key(0), { command: '=BU' }],
    ['a tab with a function code typed earlier', { kind: 'navigate', label: 'Tab' }, { command: '=BU' }],
    ['a start that skips the first screen', command('/*F110 LAUFI=X'), {}],
    ['Enter in a customer program', key(0), customer],
    ['Enter in an add-on', key(0), { transaction: '/OPT/VIM_WP', program: '/OPT/SAPLVIM' }],
    ['Enter in LT01', key(0), { transaction: 'LT01', program: 'SAPML03T' }],
    ['paging in LT12', key(82), { transaction: 'LT12', program: 'SAPML03T' }],
    ['F2 in LT12', key(2), { transaction: 'LT12', program: 'SAPML03T' }],
    ['Enter on a warning behind a save', key(0), { messageType: 'W', harmlessCause: false }],
    ['Enter on an error behind a save', key(0), { messageType: 'E', harmlessCause: false }],
    ['a harmless word in a customer program', press('Refresh', { icon: 'B_REFR' }), customer],
    [
      'Execute on an unknown report',
      key(8, { icon: 'B_EXEC', label: 'Execute' }),
      { transaction: 'F.13', program: 'SAPF124', screen: 1000 },
    ],
    ['Yes', press('Yes', { name: 'SPOP-OPTION1' }), question],
    ['Enter on a question', key(0), question],
    ['No on an unreadable question', press('No', { name: 'BUTTON_2' }), unreadable],
    ['a second button that does not say No', press('Post anyway', { name: 'BUTTON_2' }), question],
    ['F1 on a scanner screen, where it saves', key(1), scanner],
    ['F4 on a scanner screen', key(4), scanner],
    ['the paging code in LT12', command('P+'), { transaction: 'LT12', program: 'SAPML03T' }],
    ["Cancel in a document's own menu", press('Cancel', { menus: ['Billing document'] }), {}],
    ["Cancel on a grid's toolbar", press('Cancel', { code: 'CANCEL' }), {}],
    ["Cancel in a grid's menu", press('Cancel', { code: 'M1', menus: ['Edit'] }), {}],
    ['a harmless word in a Delete menu', press('Job log', { menus: ['Job', 'Delete'] }), {}],
    ['a harmless word with the delete icon', press('Spool', { icon: 'B_DELE' }), {}],
    ['a word that means both refresh and update', press('Aktualisieren'), {}],
    ['Choose in a popup behind a save', press('Choose'), { ...popup('SAPLSTRD', 300), harmlessCause: false }],
    ['a list popup behind a save', key(0), { ...popup('SAPLSLVC_FULLSCREEN', 700), harmlessCause: false }],
    ["a monitor method's input", key(0), { ...popup('/SCWM/SAPLSTOCK_OVERVIEW_MON', 9), harmlessCause: false }],
    ["input that a customer's double-click asks for", key(0), { ...customer, ...popup('SAPLSPO4', 300, key(2)) }],
    ['a link that says Release in a standard list', link('Release'), {}],
    ['a link with the Execute icon in a standard list', link('', '@15'), {}],
    ['a customer report called from a display report', key(8), { transaction: 'FBL1N', program: 'ZPAY', screen: 1000 }],
    ['F8 further into the job overview', key(8), { transaction: 'SM37', program: 'SAPLBTCH', screen: 1140 }],
    ["Enter on a customer exit's screen", key(0), { program: 'SAPLXM06' }],
    ["Back over a person's input", key(3), { userInput: true }],
    ["a new transaction over a person's input", command('/nMM03'), { userInput: true }],
  ])('%s', (_, action, at) => expect(outcome(action, at)).toBe('commit'));
});

test.each([
  ['Saut', 'Sauvegarder', 'Supprimer poste', 'Contrôler', 'Non'],
  ['Pasar a', 'Grabar', 'Borrar posición', 'Verificar', 'No'],
  ['Ir para', 'Gravar', 'Eliminar item', 'Verificar', 'Não'],
  ['Passare a', 'Salvare', 'Cancellare posizione', 'Controllare', 'No'],
  ['Ga naar', 'Opslaan', 'Positie verwijderen', 'Controleren', 'Nee'],
  ['Skok do', 'Zapamiętanie', 'Usuwanie pozycji', 'Kontrola', 'Nie'],
  ['Перейти к', 'Сохранить', 'Удалить позицию', 'Проверить', 'Нет'],
  ['Git', 'Sakla', 'Kalemi sil', 'Kontrol et', 'Hayır'],
  ['转到', '保存', '删除项目', '检查', '否'],
  ['이동', '저장', '품목삭제', '점검', '아니오'],
])('knows the words of the language whose Goto menu is %s', (goto, save, remove, check, no) => {
  const inMenu = (label) => outcome(press(label, { menus: [goto] }));
  expect([inMenu(save), inMenu(remove), inMenu('Xyz')]).toEqual(['commit', 'commit', 'view']);
  expect([outcome(press(check)), outcome(press(no, { name: 'SPOP-OPTION2' }), question)]).toEqual(['view', 'view']);
});

describe('lets through', () => {
  test.each([
    ['Enter in a standard program', key(0), {}],
    ['Enter on a warning that Enter raised', key(0), { messageType: 'W' }],
    ['Back, even in a customer program', key(3), customer],
    ['F4', key(4), customer],
    ['Check by its icon', key(8, { label: '?', icon: 'B_CHCK' }), {}],
    ['New Entries', key(5, { label: 'Neue Einträge' }), { transaction: 'SM30', program: 'SAPL0SAP' }],
    [
      "a display report's Execute",
      key(8, { label: 'Execute' }),
      { transaction: 'FBL1N', program: 'RFITEMAP', screen: 1000 },
    ],
    ['view selection', key(0), { screen: 70, popup: { questionReadable: true } }],
    ['sorting in a customer program', press('Sort', { code: '&SORT_ASC' }), customer],
    ['deleting a filter', press('Delete filter', { code: '&DELETE_FILTER' }), customer],
    ['a button that only contains "post"', press('Details', { name: 'POSTCODE', tooltip: 'Postcode details' }), {}],
    ['Cancel in the Edit menu', press('Abbrechen', { menus: ['Bearbeiten'] }), {}],
    ['that in Turkish', press('İptal', { menus: ['Düzenle'] }), {}],
    ['Exit in the first menu', press('Exit', { menus: ['Material'] }), {}],
    ['BACK in the command field', command('BACK'), {}],
    ['Cancel on a choice of two', press('Cancel', { name: 'SPOP-OPTION_CAN' }), popup('SAPLSPO2', 100)],
    ["a hit list in a customer's program", key(0), { ...customer, ...popup('SAPMSSY0', 120, key(4)) }],
    ["KOB1's Execute", key(8), { transaction: 'KOB1', program: 'RKAEP000', screen: 110 }],
    ["Enter on SE16's generated screen", key(0), { transaction: 'SE16', program: '/1BCDWB/DBMARA', screen: 1000 }],
    ["Refresh on a standard grid's toolbar, in any language", press('?', { code: 'X', icon: '@42@' }), {}],
    ['an empty row for a grid', press('?', { code: '&LOCAL&APPEND' }), customer],
    ['a link in the implementation guide', link('Activate Workflow'), {}],
    ['Cancel on a question', key(12), unreadable],
    ['No on a readable question', press('Nein', { name: 'SPOP-OPTION2' }), question],
  ])('%s', (_, action, at) => expect(outcome(action, at)).toBe('view'));
});

describe('refuses', () => {
  test.each([
    ['a blocked transaction', command('/n su01'), {}],
    ['typing one into the command field', { kind: 'edit', label: '', commands: ['/nSU01'] }, {}],
    ['logging off', command('/nex'), {}],
    ['anything but leaving in a blocked transaction', key(0), { transaction: 'SU01' }],
  ])('%s', (_, action, at) => expect(outcome(action, at)).toBe('refused'));

  test('all but scrolling when read-only', () => {
    const outcomes = [key(0), { kind: 'edit', label: '' }, command('/nMM03'), { kind: 'scroll' }].map((action) =>
      outcome(action, {}, true),
    );
    expect(outcomes).toEqual(['refused', 'refused', 'refused', 'view']);
  });
});

test('a blocked transaction can be left', () => {
  expect([key(3), command('/n'), command('/nMM03')].map((action) => outcome(action, { transaction: 'SU01' }))).toEqual([
    'view',
    'view',
    'view',
  ]);
});
