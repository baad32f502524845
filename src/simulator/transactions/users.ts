// SU01.
import { code, text } from '../kit/dictionary.ts';
import { form, locked } from '../kit/fields.ts';
import type { Dialog } from '../server/dialog.ts';
import type { Dynpro, Transaction, Values } from '../server/screen.ts';
import { SUBJECT, save } from '../server/status.ts';
import { stored } from '../server/system.ts';
import { message, Refusal, type Text } from '../server/text.ts';

const NAME = 'SUID_ST_BNAME-BNAME';
const USERS: Text = ['Users', 'Benutzer', 'ユーザ'];
const USER = code(NAME, ['User', 'Benutzer', 'ユーザ'], 12);
const DETAILS = [
  text('SUID_ST_NODE_PERSON_NAME-NAME_LAST', ['Last name', 'Nachname', '姓'], 40),
  code('SUID_ST_NODE_PASSWORD_EXT-PASSWORD', ['New Password', 'Neues Kennwort', '新パスワード'], 40, {
    kind: 'password',
  }),
];

const unknown = message('E124(01)', [
  'User &1 does not exist',
  'Benutzer &1 existiert nicht',
  'ユーザ &1 は存在しません',
]);
const changed = message('S039(01)', [
  'User &1 has been changed',
  'Benutzer &1 wurde geändert',
  'ユーザ &1 が変更されました',
]);

const users = stored((): Values[] =>
  ['DEMO', 'PLANNER01', 'DDIC'].map((name) => ({
    [NAME]: name,
    'SUID_ST_NODE_PERSON_NAME-NAME_LAST': `Account ${name}`,
  })),
);

function details(dialog: Dialog, user: Values, editable: boolean): Dynpro {
  const values = { ...user };
  const saveUser = (): void => {
    Object.assign(user, values);
    dialog.commit(user[NAME] ?? '');
    dialog.message = changed(user[NAME] ?? '');
    dialog.leave();
  };
  return () => ({
    program: 'SAPLSUID_MAINTENANCE',
    number: 1100,
    title: editable
      ? ['Maintain Users', 'Benutzer pflegen', 'ユーザ更新']
      : ['Display Users', 'Benutzer anzeigen', 'ユーザ照会'],
    subject: USERS,
    commands: [save('UPD', editable ? saveUser : undefined)],
    body: form([...locked([USER]), ...locked(DETAILS, !editable)], values),
  });
}

export const userMaintenance: Transaction = (dialog) => {
  // A parameter transaction that leads here reports this code too.
  dialog.transaction = 'SU01';
  const values: Values = {};
  const open = (editable: boolean) => (): void => {
    const user = users(dialog.system).find((one) => one[NAME] === values[NAME]);
    if (!user) throw new Refusal(unknown(values[NAME] ?? ''), NAME);
    dialog.call(details(dialog, user, editable));
  };
  const menu = [SUBJECT];
  return () => ({
    program: 'SAPLSUID_MAINTENANCE',
    number: 1050,
    title: ['User Maintenance: Initial Screen', 'Benutzerpflege: Einstieg', 'ユーザ管理: 第一画面'],
    subject: USERS,
    commands: [
      {
        code: 'CHAN',
        text: ['Change', 'Ändern', '変更'],
        key: 18,
        icon: 'B_CHNG',
        button: 'icon',
        menu,
        run: open(true),
      },
      {
        code: 'SHOW',
        text: ['Display', 'Anzeigen', '照会'],
        key: 7,
        icon: 'B_DISP',
        button: 'icon',
        menu,
        run: open(false),
      },
    ],
    body: form([USER], values),
  });
};
