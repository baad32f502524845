// The popups with which a view's rows are chosen.
import { area, subscreen } from '../kit/containers.ts';
import { code, text } from '../kit/dictionary.ts';
import { caption, input } from '../kit/fields.ts';
import { cancelPopup, popupCommands } from '../kit/popups.ts';
import { pattern } from '../kit/ranges.ts';
import { execute } from '../kit/report.ts';
import { TableControl } from '../kit/table-control.ts';
import type { Dialog } from '../server/dialog.ts';
import type { Dynpro, Field, Values } from '../server/screen.ts';
import { message, Refusal, type Text } from '../server/text.ts';

const FIELD: Text = ['Field name', 'Feldname', '項目名'];
const VALUE: Text = ['Field contents', 'Feldinhalt', '項目内容'];
const noField = message('E026(SV)', [
  'Select at least one field',
  'Bitte mindestens ein Feld markieren',
  '項目を 1 つ以上選択してください',
]);

/** One value in a step loop, whose field has a generic name. */
function oneValue(
  dialog: Dialog,
  program: string,
  number: number,
  title: Text,
  field: Field,
  then: (value: string) => void,
): Dynpro {
  const values: Values = {};
  const proceed = (): void => {
    dialog.leave();
    then(values[field.name] ?? '');
  };
  return () => {
    const cell = input(field, values, { row: 0, column: 37 });
    return {
      program,
      number,
      title,
      popup: { width: 60, height: 2 },
      commands: popupCommands(dialog, proceed),
      body: subscreen(`:${program}:0${number}`, area(0, 1, 58), [
        caption('KEYTEXT[0,0]', field.label, 0, 0, 35),
        { ...cell, id: `${cell.id}[0,37]` },
      ]),
    };
  };
}

export function workArea(dialog: Dialog, subset: Field, open: (value: string) => void): Dynpro {
  const title: Text = ['Determine Work Area: Entry', 'Arbeitsbereich festlegen: Eingabe', '作業領域の決定: 入力'];
  return oneValue(
    dialog,
    'SAPLSVIX',
    100,
    title,
    { ...subset, name: 'D0100_FIELD_TAB-LOWER_LIMIT', required: true },
    open,
  );
}

export function anotherEntry(dialog: Dialog, key: Field, find: (value: string) => void): Dynpro {
  return oneValue(
    dialog,
    'SAPLSPO4',
    300,
    ['Another entry', 'Anderer Eintrag', '他のエントリ'],
    { ...key, name: 'SVALD-VALUE' },
    find,
  );
}

type Choose = (accepts: (row: Values) => boolean) => void;

function query(dialog: Dialog, fields: Field[], choose: Choose): Dynpro {
  const table = new TableControl(
    dialog,
    fields.map(({ label }) => ({ 'QUERY_TAB-SCRTEXT': dialog.say(label), 'QUERY_TAB-OPERATOR': 'EQ' })),
  );
  const columns = [
    code('QUERY_TAB-NEGATION', ['Not', 'Nicht', '否定'], 3, { locked: true }),
    text('QUERY_TAB-SCRTEXT', FIELD, 20, { locked: true }),
    code('QUERY_TAB-OPERATOR', ['Operator', 'Operator', '演算子'], 2, { locked: true }),
    text('QUERY_TAB-BUFFER', VALUE, 40),
  ];
  const search = (): void => {
    const wanted = table.rows.map((row) => pattern(row['QUERY_TAB-BUFFER'] ?? ''));
    dialog.leave();
    choose((row) => fields.every(({ name }, at) => wanted[at]?.test(row[name] ?? '')));
  };
  return () => ({
    program: 'SAPLSVIX',
    number: 200,
    title: ['Enter Selection Criteria', 'Auswahlkriterien eingeben', '選択基準の入力'],
    popup: { width: 72, height: 8 },
    commands: [{ ...execute(search, 'SUCH'), text: ['Choose', 'Auswählen', '選択'] }, cancelPopup(dialog)],
    body: table.widget({ program: 'SAPLSVIX', name: 'TCTRL_QUERY', at: area(0, 8, 70), columns }),
  });
}

export function byContents(dialog: Dialog, fields: Field[], choose: Choose): Dynpro {
  const table = new TableControl(
    dialog,
    fields.map(({ label }) => ({ 'FIELD_TB-SCRTEXT_L': dialog.say(label) })),
  );
  const columns = [text('FIELD_TB-SCRTEXT_L', FIELD, 40, { locked: true })];
  const proceed = (): void => {
    if (table.selectedRecords.length === 0) throw new Refusal(noField());
    dialog.show(
      query(
        dialog,
        fields.filter((_, row) => table.selected.has(row)),
        choose,
      ),
    );
  };
  return () => ({
    program: 'SAPLSVIX',
    number: 210,
    title: ['Field Selection', 'Feldauswahl', '項目選択'],
    popup: { width: 40, height: 11 },
    commands: popupCommands(dialog, proceed),
    body: table.widget({ program: 'SAPLSVIX', name: 'TCTRL_SEL_FLDS', at: area(0, 11, 38), columns }),
  });
}
