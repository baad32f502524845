import { code } from '../kit/dictionary.ts';
import { caption, form, radios } from '../kit/fields.ts';
import { cancelPopup, continuePopup } from '../kit/popups.ts';
import type { Dialog } from '../server/dialog.ts';
import type { Dynpro, Transaction, Values } from '../server/screen.ts';
import { enter } from '../server/status.ts';
import { CLIENT, type Logon, START_MENU, stored, USER } from '../server/system.ts';
import { fill, message, Refusal, type Text } from '../server/text.ts';

const PASSWORD = 'demo-password';
const ATTEMPTS = 3;
const USER_LABEL: Text = ['User', 'Benutzer', 'ユーザ'];

const FIELDS = [
  code('RSYST-MANDT', ['Client', 'Mandant', 'クライアント'], 3),
  code('RSYST-BNAME', USER_LABEL, 12, { required: true }),
  code('RSYST-BCODE', ['Password', 'Kennwort', 'パスワード'], 40, { kind: 'password', required: true }),
  code('RSYST-LANGU', ['Logon Language', 'Anmeldesprache', 'ログオン言語'], 2),
];

const CHOICES: Record<string, Text> = {
  MULTI_LOGON_OPT1: [
    'Continue with this logon and end any other logons in the system',
    'Mit dieser Anmeldung fortfahren und alle bestehenden Anmeldungen beenden',
    'このログオンを続行し、他のログオンをすべて終了する',
  ],
  MULTI_LOGON_OPT2: [
    'Continue with this logon, without ending any other logons in the system',
    'Mit dieser Anmeldung fortfahren, ohne bestehende Anmeldungen zu beenden',
    '他のログオンを終了せずに、このログオンを続行する',
  ],
  MULTI_LOGON_OPT3: ['Terminate this logon', 'Diese Anmeldung abbrechen', 'このログオンを終了する'],
};

const incorrect = message('E152(00)', [
  'Name or password is incorrect (repeat logon)',
  'Name oder Kennwort ist nicht korrekt (Wiederholen Sie die Anmeldung)',
  '名前またはパスワードが正しくありません (再ログオンしてください)',
]);
const lockedOut = message('E200(00)', [
  'Password logon no longer possible - too many failed attempts',
  'Kennwortanmeldung nicht mehr möglich - zu viele Fehlversuche',
  'パスワードログオンは不可能です - 失敗回数が多すぎます',
]);

const failures = stored(() => ({ count: 0 }));

function admit(dialog: Dialog): void {
  dialog.logon.user = USER;
  dialog.start(START_MENU);
}

function multipleLogon(dialog: Dialog, others: Logon[]): Dynpro {
  const values: Values = { choice: 'MULTI_LOGON_OPT3' };
  const forbidden = dialog.options['multiple-logon'] === 'forbidden';
  const choices = Object.entries(CHOICES).filter(([name]) => !forbidden || name !== 'MULTI_LOGON_OPT2');
  const abandon = (): void => dialog.logon.end();
  const proceed = (): void => {
    if (values.choice === 'MULTI_LOGON_OPT3') return abandon();
    if (values.choice === 'MULTI_LOGON_OPT1') for (const other of others) other.end();
    admit(dialog);
  };
  const notice: Text = [
    'User &1 is already logged on in client &2',
    'Benutzer &1 ist bereits im Mandanten &2 angemeldet',
    'ユーザ &1 はすでにクライアント &2 にログオンしています',
  ];
  return () => ({
    program: 'SAPMSYST',
    number: 500,
    title: [
      'License Information for Multiple Logons',
      'Lizenzinformation bei Mehrfachanmeldung',
      '多重ログオンのライセンス情報',
    ],
    popup: { width: 76, height: 6 },
    commands: [
      continuePopup(proceed, ['Confirm Selection', 'Auswahl bestätigen', '選択確認']),
      cancelPopup(dialog, abandon),
    ],
    body: [
      caption('MULTI_LOGON_TEXT', fill(notice, USER, CLIENT), 0, 1, 70),
      radios('choice', Object.fromEntries(choices), values, { row: 2, column: 1 }),
    ],
  });
}

export const logon: Transaction = (dialog) => {
  const { system, options } = dialog;
  const values: Values = { 'RSYST-MANDT': CLIENT, 'RSYST-LANGU': options.language };
  const logOn = (): void => {
    const known = values['RSYST-MANDT'] === CLIENT && values['RSYST-BNAME'] === USER;
    const correct = known && values['RSYST-BCODE'] === PASSWORD;
    values['RSYST-BCODE'] = '';
    if (known && failures(system).count >= ATTEMPTS) throw new Refusal(lockedOut());
    if (known) failures(system).count = correct ? 0 : failures(system).count + 1;
    if (!correct) throw new Refusal(incorrect(), 'RSYST-BNAME');
    dialog.logon.language =
      (['EN', 'DE', 'JA'] as const).find((one) => one === values['RSYST-LANGU']) ?? options.language;
    const others = [...system.logons].filter(({ user }) => user === USER);
    if (others.length > 0 || options['multiple-logon'] === 'always') dialog.call(multipleLogon(dialog, others));
    else admit(dialog);
  };
  return () => ({
    program: 'SAPMSYST',
    number: 20,
    title: 'SAP',
    subject: USER_LABEL,
    commands: [enter(logOn)],
    beforeLeaving: () => dialog.logon.end(),
    body: form(FIELDS, values),
  });
};
