// The unsaved state of one visit to a view or view cluster.
import { checked, text } from '../kit/dictionary.ts';
import { form, input } from '../kit/fields.ts';
import { popupCommands } from '../kit/popups.ts';
import type { Dialog } from '../server/dialog.ts';
import type { Dynpro, Entry, Values } from '../server/screen.ts';
import { stored } from '../server/system.ts';
import { message, Refusal } from '../server/text.ts';
import type { View } from './customizing-views.ts';

const REQUESTS: Entry[] = [
  ['DEVK900123', 'Basic settings'],
  ['DEVK900187', 'Rollout Netherlands'],
];
const REQUEST = checked('KO008-TRKORR', ['Request', 'Auftrag', '依頼'], 20, REQUESTS, { required: true });
const REQUEST_TEXT = text('KO008-AS4TEXT', ['Short Description', 'Kurzbeschreibung', '内容説明'], 40, { locked: true });

export const saved = message('S018(SV)', ['Data was saved', 'Daten wurden gesichert', 'データが保存されました']);
const nothingToSave = message('S043(SV)', [
  'Data already saved',
  'Daten wurden bereits gesichert',
  'データはすでに保存されています',
]);
const noSuchRequest = message('E806(TR)', [
  'Request &1 does not exist',
  'Auftrag &1 existiert nicht',
  '依頼 &1 は存在しません',
]);

const tables = stored(() => new Map<View, Values[]>());

function requestPrompt(dialog: Dialog, proceed: () => void): Dynpro {
  const values: Values = { [REQUEST.name]: 'DEVK900123', [REQUEST_TEXT.name]: 'Basic settings' };
  const accept = (): void => {
    const request = values[REQUEST.name] ?? '';
    if (!REQUESTS.some(([key]) => key === request)) throw new Refusal(noSuchRequest(request), REQUEST.name);
    dialog.leave();
    proceed();
  };
  return () => ({
    program: 'SAPLSTRD',
    number: 300,
    title: ['Prompt for Customizing request', 'Abfrage Customizing-Auftrag', 'カスタマイジング依頼の入力'],
    popup: { width: 70, height: 3 },
    commands: popupCommands(dialog, accept),
    body: [form([REQUEST], values), input(REQUEST_TEXT, values, { row: 1, column: 22 })],
  });
}

export class Draft {
  private readonly copies = new Map<View, Values[]>();
  private hasRequest = false;

  constructor(
    readonly dialog: Dialog,
    public editable: boolean,
  ) {}

  private database(view: View): Values[] {
    const { system, options } = this.dialog;
    const rows = tables(system).get(view) ?? view.seed(options.language);
    tables(system).set(view, rows);
    return rows;
  }

  rows(view: View): Values[] {
    const rows = this.copies.get(view) ?? structuredClone(this.database(view));
    this.copies.set(view, rows);
    return rows;
  }

  remove(view: View, unwanted: Values[]): void {
    this.copies.set(
      view,
      this.rows(view).filter((row) => !unwanted.includes(row)),
    );
  }

  discard(): void {
    this.copies.clear();
  }

  get changed(): View[] {
    const content = (view: View, rows: Values[]): string =>
      JSON.stringify(rows.map((row) => [view.key, ...view.others].map(({ name }) => row[name] ?? '')));
    return [...this.copies]
      .filter(([view, rows]) => content(view, rows) !== content(view, this.database(view)))
      .map(([view]) => view);
  }

  /** SAP asks for the transport request once in a visit. */
  save(then?: () => void): void {
    const { dialog, changed } = this;
    const write = (): void => {
      this.hasRequest = true;
      for (const view of changed) {
        tables(dialog.system).set(view, structuredClone(this.rows(view)));
        dialog.commit(view.name);
      }
      dialog.message = saved();
      then?.();
    };
    if (changed.length === 0) dialog.message = nothingToSave();
    else if (this.hasRequest) write();
    else dialog.call(requestPrompt(dialog, write));
  }
}
