// The four kinds of F4 help.
import { Calendar } from '../controls/calendar.ts';
import type { Dialog } from '../server/dialog.ts';
import { TODAY } from '../server/notation.ts';
import type { Dynpro, Entry, Field, ValueHelp, Values } from '../server/screen.ts';
import { fill, message, Refusal, type Text } from '../server/text.ts';
import { area, customControl, shell, subscreen, tabStrip } from './containers.ts';
import { caption, input, labelled } from './fields.ts';
import { ClassicList, Colour, columnsOf } from './list.ts';
import { cancelPopup, continuePopup, popupCommands } from './popups.ts';
import { pattern } from './ranges.ts';

const NAME: Text = ['Name', 'Bezeichnung', '名称'];
const nothingFound = message('E801(DH)', ['No values found', 'Keine Werte gefunden', '値が見つかりません']);

/** Closes the help, and hands the value to the field. */
function closing(dialog: Dialog, choose: (value: string) => void): (value: string) => void {
  return (value) => {
    dialog.leave();
    choose(value);
  };
}

function hits(dialog: Dialog, title: Text, entries: readonly Entry[], choose: (value: string) => void): Dynpro {
  const list = new ClassicList(64, 16);
  const widths = [Math.max(dialog.say(title).length, ...entries.map(([key]) => key.length)), 40];
  const heading = columnsOf([dialog.say(title), dialog.say(NAME)], widths, () => Colour.heading);
  const lines = entries.map(([key, text]) => ({
    cells: columnsOf([key, dialog.say(text)], widths, (index) => (index === 0 ? Colour.key : Colour.normal)),
    pick: () => closing(dialog, choose)(key),
  }));
  const found: Text = ['&1 (1)   &2 Entries found', '&1 (1)   &2 Einträge gefunden', '&1 (1)   &2 エントリ検出'];
  return () => ({
    program: 'SAPMSSY0',
    number: 120,
    title: fill(found, title, String(entries.length)),
    popup: { width: 64, height: 16 },
    commands: [continuePopup(() => dialog.cursor?.pick?.(), ['Copy', 'Übernehmen', 'コピー']), cancelPopup(dialog)],
    ...list.page([{ cells: [] }, { cells: heading }, { cells: [] }], lines),
  });
}

export function hitList(title: Text, entries: readonly Entry[]): ValueHelp {
  return (dialog, _, choose) => dialog.call(hits(dialog, title, entries, choose));
}

/** For many values: a dialog that restricts them comes before the hit list. */
export function restricted(title: Text, entriesOf: (dialog: Dialog) => Entry[]): ValueHelp {
  return (dialog, _, choose) => {
    const field: Field = { name: 'G_SELFLD_TAB-LOW', label: '', length: 40 };
    const limit: Field = {
      name: 'DDSHF4CTRL-MAXRECORDS',
      label: ['Maximum No. of Hits', 'Maximale Trefferzahl', '最大該当数'],
      length: 4,
    };
    const byName: Values = {};
    const byKey: Values = { [limit.name]: '500' };
    const search = (): void => {
      const name = pattern(byName[field.name] || '*');
      const key = pattern(byKey[field.name] || '*');
      const found = entriesOf(dialog).filter((entry) => key.test(entry[0]) && name.test(dialog.say(entry[1])));
      if (found.length === 0) throw new Refusal(nothingFound());
      dialog.show(hits(dialog, title, found.slice(0, Number(byKey[limit.name]) || undefined), choose));
    };
    // A step loop: the row comes first in its IDs.
    const loop = (): ReturnType<typeof subscreen> =>
      subscreen(':SAPLSDH4:0220', area(0, 2, 68), [
        [byName, byKey].map((values, row) => [
          caption(`G_SELFLD_TAB-KEYWORD[${row},0]`, row === 0 ? NAME : title, row, 0),
          { ...input(field, values, { row, column: 24 }), id: `txt${field.name}[${row},24]` },
        ]),
      ]);
    const tab = {
      name: 'TAB001',
      text: title,
      subscreen: 'SUBSCR_PRESEL:SAPLSDH4:0220',
      content: () => [loop(), labelled(limit, byKey, 3, 0, 23)],
    };
    dialog.call(() => ({
      program: 'SAPLSDH4',
      number: 200,
      title: ['Restrict Value Range (1)', 'Wertebereich einschränken (1)', '値範囲の制限 (1)'],
      popup: { width: 72, height: 7 },
      commands: [continuePopup(search, ['Start Search', 'Suche starten', '検索開始']), cancelPopup(dialog)],
      body: tabStrip('G_SELONETABSTRIP', area(0, 7, 70), [tab], 0, () => {}),
    }));
  };
}

export const calendar: ValueHelp = (dialog, current, choose) => {
  const control = new Calendar(dialog, current || TODAY, closing(dialog, choose));
  dialog.call(() => ({
    program: 'SAPLSCAC',
    number: 100,
    title: ['Calendar', 'Kalender', 'カレンダ'],
    popup: { width: 30, height: 6 },
    commands: popupCommands(dialog, () => control.choose(control.focus)),
    body: customControl('CONTAINER', area(0, 6, 29), shell(control)),
  }));
};

export const timePicker: ValueHelp = (dialog, current, choose) => {
  const dial = (name: string, label: Text, count: number): Field => {
    const entries = Array.from({ length: count }, (_, n) => String(n).padStart(2, '0')).map((n): Entry => [n, n]);
    return { name: `SHL3_TIME-${name}`, label, length: 6, entries };
  };
  const dials = [
    dial('SHOUR', ['Hour', 'Stunde', '時'], 24),
    dial('SMINUTE', ['Minute', 'Minute', '分'], 60),
    dial('SSECOND', ['Second', 'Sekunde', '秒'], 60),
  ];
  const values: Values = Object.fromEntries(dials.map(({ name }, at) => [name, current.split(':')[at] || '00']));
  dialog.call(() => ({
    program: 'SAPLSHL3',
    number: 101,
    title: ['Choose Time', 'Uhrzeit auswählen', '時刻選択'],
    popup: { width: 30, height: 2 },
    commands: popupCommands(dialog, () => closing(dialog, choose)(dials.map(({ name }) => values[name]).join(':'))),
    body: dials.map((field, at) => input(field, values, { row: 0, column: 1 + at * 8 })),
  }));
};
