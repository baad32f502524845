// The generated screen that maintains a view.
import { area } from '../kit/containers.ts';
import { button, caption, form, locked } from '../kit/fields.ts';
import { askToSave } from '../kit/popups.ts';
import { isBlank, TableControl } from '../kit/table-control.ts';
import type { Dialog } from '../server/dialog.ts';
import { Key } from '../server/keys.ts';
import type { Command, Field, Layout, Screen, Values } from '../server/screen.ts';
import { EDIT, GOTO, SUBJECT, save } from '../server/status.ts';
import { fill, message, Refusal, type Text } from '../server/text.ts';
import { missing } from '../server/transport.ts';
import type { Draft } from './customizing-draft.ts';
import { anotherEntry, byContents } from './customizing-popups.ts';
import type { View } from './customizing-views.ts';
import { DELETE } from './master-data.ts';

const SELECTION: Text = ['Selection', 'Auswahl', '選択'];
const POSITION: Text = ['Position...', 'Positionieren...', '位置指定...'];
const TITLES = {
  display: ['Display View "&1": Overview', 'Sicht "&1" anzeigen: Übersicht', 'ビュー "&1" 照会: 概要'],
  change: ['Change View "&1": Overview', 'Sicht "&1" ändern: Übersicht', 'ビュー "&1" 変更: 概要'],
  add: [
    'New Entries: Overview of Added Entries',
    'Neue Einträge: Übersicht Hinzugefügte',
    '新規エントリ: 追加エントリの概要',
  ],
} as const;

const duplicate = message('E009(SV)', [
  'An entry already exists with the same key',
  'Es ist schon ein Eintrag mit gleichem Schlüssel vorhanden',
  '同じキーのエントリがすでに存在します',
]);
const chosen = message('S006(SV)', [
  'Number of entries chosen: &1',
  'Anzahl ausgewählter Einträge: &1',
  '選択されたエントリ数: &1',
]);
const deleted = message('S011(SV)', [
  'Number of deleted entries: &1',
  'Anzahl gelöschter Einträge: &1',
  '削除されたエントリ数: &1',
]);
export const selectFirst = message('E026(SV)', [
  'Select entries before performing the function',
  'Bitte markieren Sie vor dem Aufruf der Funktion Einträge',
  '機能を実行する前にエントリを選択してください',
]);

export class Overview {
  table: TableControl;
  private adding = false;
  private readonly dialog: Dialog;

  constructor(
    private readonly draft: Draft,
    readonly view: View,
    /** The value of the view's subset field. */
    private readonly scope: Values = {},
  ) {
    this.dialog = draft.dialog;
    this.table = this.list();
    this.table.top = Math.min(this.dialog.options['table-top'], Math.max(0, this.table.rows.length - 1));
  }

  private keyOf(row: Values): string {
    return row[this.view.key.name] ?? '';
  }

  private get entries(): Values[] {
    const inScope = (row: Values): boolean => Object.entries(this.scope).every(([name, value]) => row[name] === value);
    return this.draft.rows(this.view).filter(inScope);
  }

  private list(rows = this.entries): TableControl {
    this.adding = false;
    this.table = new TableControl(
      this.dialog,
      rows.toSorted((a, b) => (this.keyOf(a) < this.keyOf(b) ? -1 : 1)),
    );
    return this.table;
  }

  private newEntries(): void {
    this.adding = true;
    this.table = new TableControl(this.dialog, []);
  }

  /** A new row joins the view at the next round trip, and its key is locked from then on. */
  private acceptNewRows(): void {
    const { view, draft } = this;
    for (const row of this.table.records.filter((one) => !draft.rows(view).includes(one))) {
      if (this.keyOf(row) === '') throw new Refusal(missing(), view.key.name, row);
      if (this.entries.some((other) => this.keyOf(other) === this.keyOf(row)))
        throw new Refusal(duplicate(), view.key.name, row);
      draft.rows(view).push(Object.assign(row, this.scope));
    }
  }

  private isLocked(row: Values, field: Field): boolean {
    if (!this.draft.editable || (!this.adding && isBlank(row))) return true;
    return field === this.view.key && this.draft.rows(this.view).includes(row);
  }

  private deleteSelected(): void {
    const rows = this.table.selectedRecords;
    if (rows.length === 0) throw new Refusal(selectFirst());
    this.draft.remove(this.view, rows);
    this.list();
    this.dialog.message = deleted(String(rows.length));
  }

  private selectByContents(): void {
    const { dialog, view } = this;
    const narrow = (accepts: (row: Values) => boolean): void => {
      dialog.message = chosen(String(this.list(this.entries.filter(accepts)).rows.length));
    };
    dialog.call(byContents(dialog, [view.key, ...view.others], narrow));
  }

  private position(): void {
    const { dialog, table } = this;
    const find = (key: string): void => {
      const row = table.records.findIndex((one) => this.keyOf(one) >= key);
      table.top = row < 0 ? Math.max(0, table.records.length - 1) : row;
    };
    dialog.call(anotherEntry(dialog, this.view.key, find));
  }

  private afterSaving(then: () => void): void {
    const { dialog, draft } = this;
    const discard = (): void => {
      draft.discard();
      then();
    };
    if (draft.changed.length === 0) then();
    else askToSave(dialog, () => draft.save(then), discard);
  }

  private commands(): Command[] {
    const { draft } = this;
    const editing = (run: () => void): (() => void) | undefined => (draft.editable ? run : undefined);
    const toggle = (): void =>
      this.afterSaving(() => {
        draft.editable = !draft.editable;
        this.list();
      });
    const flip: Text = draft.editable
      ? ['Change -> Display', 'Ändern -> Anzeigen', '変更 -> 照会']
      : ['Display -> Change', 'Anzeigen -> Ändern', '照会 -> 変更'];
    const add: Text = ['New Entries', 'Neue Einträge', '新規エントリ'];
    return [
      {
        code: draft.editable ? 'ANZG' : 'AEND',
        text: flip,
        key: 25,
        icon: 'B_DPCH',
        button: 'icon',
        menu: [SUBJECT],
        run: toggle,
      },
      save(
        'SAVE',
        editing(() => draft.save()),
      ),
      {
        code: 'NEWL',
        text: add,
        key: 5,
        button: 'text',
        menu: [EDIT],
        run: this.adding ? undefined : editing(() => this.newEntries()),
      },
      {
        code: 'DELE',
        text: DELETE,
        key: 14,
        icon: 'B_DELR',
        button: 'icon',
        menu: [EDIT],
        run: editing(() => this.deleteSelected()),
      },
      {
        code: 'POSI',
        text: ['Other Entry...', 'Anderer Eintrag...', '他のエントリ...'],
        menu: [GOTO],
        run: () => this.position(),
      },
      {
        code: 'SELU',
        text: ['By Contents...', 'Nach Inhalt...', '内容別...'],
        menu: [SELECTION],
        run: () => this.selectByContents(),
      },
      { code: 'ALLE', text: ['Display All', 'Alle anzeigen', 'すべて照会'], menu: [SELECTION], run: () => this.list() },
    ];
  }

  private body(): Layout {
    const { view, table, adding } = this;
    const top = view.subset ? 2 : 0;
    const below = top + view.visibleRows + 2;
    const count = table.records.length;
    const info = fill(
      ['Entry &1 of &2', 'Eintrag &1 von &2', 'エントリ &1 / &2'],
      String(Math.min(count, table.top + 1)),
      String(count),
    );
    return [
      view.subset && form(locked([view.subset]), this.scope),
      table.widget({
        program: view.program,
        name: `TCTRL_${view.name}`,
        at: area(top, view.visibleRows + 1, 100),
        columns: [view.key, ...view.others],
        acceptsNew: adding || view.padded,
        lockedIn: (row, field) => this.isLocked(row, field),
      }),
      button({
        name: 'VIM_POSI_PUSH',
        text: POSITION,
        row: below,
        column: 20,
        run: adding ? undefined : () => this.position(),
      }),
      caption('VIM_POSITION_INFO', info, below, 42, 30),
    ];
  }

  screen(): Screen {
    const { view, draft } = this;
    return {
      program: view.program,
      number: view.screen,
      title: fill(TITLES[this.adding ? 'add' : draft.editable ? 'change' : 'display'], view.title),
      subject: ['Table View', 'Tabellensicht', 'テーブルビュー'],
      commands: this.commands(),
      check: () => this.acceptNewRows(),
      beforeLeaving: (leave, key) => {
        if (key !== Key.cancel) this.acceptNewRows();
        if (this.adding && key !== Key.exit) this.list();
        else this.afterSaving(leave);
      },
      body: this.body(),
    };
  }
}
