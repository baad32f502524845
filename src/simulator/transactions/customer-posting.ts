// ZPOST: a customer program whose ways of posting look harmless.
import { amount, code, text } from '../kit/dictionary.ts';
import { button, form } from '../kit/fields.ts';
import { confirm, inform } from '../kit/popups.ts';
import type { Transaction, Values } from '../server/screen.ts';
import { EDIT, ENVIRONMENT, enter, SUBJECT } from '../server/status.ts';
import { stored } from '../server/system.ts';
import { message, type Text } from '../server/text.ts';
import { DELETE, POST } from './master-data.ts';

const FIELDS = [
  code('ZPOST-KOSTL', ['Cost Center', 'Kostenstelle', '原価センタ'], 10),
  amount('ZPOST-WRBTR', ['Amount', 'Betrag', '金額']),
  text('ZPOST-SGTXT', ['Text', 'Text', 'テキスト'], 50),
  code('ZPOST-POSTCODE', ['Postcode', 'Postleitzahl', '郵便番号'], 10),
];
const REVERSE: Text = ['Reverse', 'Stornieren', '反対仕訳'];

const posted = message('S001(ZPOST)', ['Document &1 posted', 'Beleg &1 gebucht', '伝票 &1 が転記されました']);
const deleted = message('S002(ZPOST)', ['Document &1 deleted', 'Beleg &1 gelöscht', '伝票 &1 が削除されました']);

const numberRange = stored(() => ({ last: 9_000_000_000 }));

export const customerPosting: Transaction = (dialog) => {
  const values: Values = {};
  const range = numberRange(dialog.system);
  const post = (): void => {
    dialog.commit(String(++range.last));
    dialog.message = posted(String(range.last));
  };
  const remove = (): void => {
    dialog.commit(String(range.last));
    dialog.message = deleted(String(range.last));
  };
  const reverse = (): void =>
    confirm(dialog, {
      title: REVERSE,
      lines: [['Reverse the last document?', 'Letzten Beleg stornieren?', '最後の伝票を反対仕訳しますか?']],
      yes: post,
      cancellable: true,
      html: true,
    });
  // The message was never translated, so it is Chinese in every logon language.
  const period = (): void => inform(dialog, 'E', '记账期间 2027/01 尚未打开', '消息');
  return () => ({
    program: 'ZFI_QUICK_POST',
    number: 100,
    title: ['Quick Entry', 'Schnellerfassung', 'クイック入力'],
    subject: ['Document', 'Beleg', '伝票'],
    commands: [
      enter(post),
      { code: 'ZGO', text: POST, menu: [SUBJECT], run: post },
      { code: 'ZDEL', text: DELETE, menu: [SUBJECT], run: remove },
      { code: 'ZREV', text: REVERSE, menu: [EDIT], run: reverse },
      { code: 'ZNXT', text: ['Continue', 'Weiter', '続行'], key: 5, button: 'text', run: post },
      { code: 'ZPER', text: ['Period', 'Periode', '会計期間'], key: 6, button: 'text', run: period },
      {
        code: 'ZUSR',
        text: ['Owner', 'Verantwortlicher', '責任者'],
        menu: [ENVIRONMENT],
        run: () => dialog.start('SU01'),
      },
    ],
    body: [
      form(FIELDS, values),
      button({ name: 'BTN_REFRESH', text: ['Refresh', 'Auffrischen', 'リフレッシュ'], row: 5, column: 1, run: post }),
    ],
  });
};
