// A report's selection screen, with its variants.
import type { Dialog } from '../server/dialog.ts';
import { Key } from '../server/keys.ts';
import type { Command, Dynpro, Layout, Transaction, Values } from '../server/screen.ts';
import { GOTO, SUBJECT } from '../server/status.ts';
import { stored } from '../server/system.ts';
import { fill, message, Refusal, type Text } from '../server/text.ts';
import { chooser } from './chooser.ts';
import { code, text } from './dictionary.ts';
import { form } from './fields.ts';
import { cancelPopup } from './popups.ts';
import { pattern } from './ranges.ts';
import { type Criteria, Selection } from './selection.ts';

export interface Variant extends Criteria {
  name: string;
  text: string;
  owner: string;
}

export interface Report {
  program: string;
  title: Text;
  defaults?: Criteria;
  /** What the last run left behind, under `last-run=remembered`. */
  remembered?: Criteria;
  variants?: Variant[];
  layout: (selection: Selection) => Layout;
  execute: (dialog: Dialog, selection: Selection) => void;
}

const VARIANTS: Text = ['Variants', 'Varianten', 'バリアント'];
const VARIANT: Text = ['Variant', 'Variante', 'バリアント'];
const MEANING: Text = ['Short Description', 'Kurzbeschreibung', '内容説明'];
/** With more variants than this, a search comes before the list. */
const LISTED_AT_ONCE = 2;

const noVariants = message('E260(DB)', [
  'No variants found for this selection',
  'Keine Varianten zu dieser Selektion gefunden',
  'この選択に該当するバリアントはありません',
]);
const variantSaved = message('S623(DB)', [
  'Variant &1 saved',
  'Variante &1 wurde gesichert',
  'バリアント &1 が保存されました',
]);

export function execute(run: () => void, code = 'ONLI'): Command {
  return {
    code,
    text: ['Execute', 'Ausführen', '実行'],
    key: Key.execute,
    icon: 'B_EXEC',
    button: 'icon',
    menu: [SUBJECT],
    run,
  };
}

function directory(dialog: Dialog, program: string, variants: Variant[], load: (variant: Variant) => void): Dynpro {
  return chooser(dialog, {
    program: 'SAPLSVAR',
    number: 600,
    title: fill(
      [
        'ABAP: Variant Directory of Program &1',
        'ABAP: Variantenkatalog des Programms &1',
        'ABAP: プログラム &1 のバリアント一覧',
      ],
      program,
    ),
    container: 'ALV_CONTAINER_1',
    columns: { VARIANT: ['Variant name', 'Variantenname', 'バリアント名'], VTEXT: MEANING },
    choices: variants.map((variant) => ({ cells: [variant.name, variant.text], choose: () => load(variant) })),
  });
}

function findVariant(dialog: Dialog, program: string, variants: Variant[], load: (variant: Variant) => void): Dynpro {
  // The prefilled owner hides everybody else's variants.
  const values: Values = { 'ENAME-LOW': dialog.logon.user };
  const fields = [code('V-LOW', VARIANT, 14), code('ENAME-LOW', ['Created by', 'Angelegt von', '登録者'], 12)];
  const search = (): void => {
    const fits = (name: string, value: string): boolean => pattern(values[name] || '*').test(value);
    const [first, ...others] = variants.filter(({ name, owner }) => fits('V-LOW', name) && fits('ENAME-LOW', owner));
    if (!first) throw new Refusal(noVariants());
    dialog.leave();
    if (others.length === 0) load(first);
    else dialog.call(directory(dialog, program, [first, ...others], load));
  };
  return () => ({
    program: 'SAPLSVAR',
    number: 100,
    title: ['Find Variant', 'Variante suchen', 'バリアント検索'],
    popup: { width: 60, height: 3 },
    commands: [execute(search), cancelPopup(dialog)],
    body: form(fields, values),
  });
}

function variantAttributes(dialog: Dialog, variants: Variant[], criteria: Criteria): Dynpro {
  const values: Values = {};
  const fields = [
    code('RSVAR-VARIANT', VARIANT, 14, { required: true }),
    text('RSVAR-VTEXT', MEANING, 30, { required: true }),
  ];
  const store = (): void => {
    const name = values['RSVAR-VARIANT'] ?? '';
    const at = variants.findIndex((variant) => variant.name === name);
    variants[at < 0 ? variants.length : at] = {
      ...criteria,
      name,
      text: values['RSVAR-VTEXT'] ?? '',
      owner: dialog.logon.user,
    };
    dialog.commit(name);
    dialog.message = variantSaved(name);
    dialog.leave();
  };
  return () => ({
    program: 'SAPLSVAR',
    number: 281,
    title: ['Variant Attributes', 'Variantenattribute', 'バリアント属性'],
    subject: VARIANT,
    commands: [{ code: 'SAVE', text: ['Save', 'Sichern', '保存'], key: Key.save, menu: [SUBJECT], run: store }],
    body: form(fields, values),
  });
}

export function report({ program, title, defaults = {}, remembered, layout, ...own }: Report): Transaction {
  const lastRun = stored((): { criteria?: Criteria } => ({}));
  const variantsOf = stored(() => [...(own.variants ?? [])]);
  return (dialog) => {
    const earlier = dialog.options['last-run'] === 'remembered' ? remembered : undefined;
    const selection = new Selection(dialog, lastRun(dialog.logon).criteria ?? earlier ?? defaults);
    const variants = variantsOf(dialog.system);
    const run = (): void => {
      lastRun(dialog.logon).criteria = selection.criteria;
      own.execute(dialog, selection);
    };
    const getVariant = (): void => {
      const open = variants.length > LISTED_AT_ONCE ? findVariant : directory;
      dialog.call(open(dialog, program, variants, (variant) => selection.load(variant)));
    };
    const saveVariant = (): void => dialog.call(variantAttributes(dialog, variants, selection.criteria));
    const menu = [GOTO, VARIANTS];
    return () => ({
      program,
      number: 1000,
      title,
      commands: [
        execute(run),
        {
          code: 'GET',
          text: ['Get Variant...', 'Variante holen...', 'バリアント呼出...'],
          key: 17,
          icon: 'B_VARI',
          button: 'icon',
          menu,
          exit: true,
          run: variants.length > 0 ? getVariant : undefined,
        },
        {
          code: 'SPOS',
          text: ['Save as Variant...', 'Als Variante sichern...', 'バリアントとして保存...'],
          key: Key.save,
          menu,
          run: saveVariant,
        },
      ],
      check: () => selection.check(),
      body: layout(selection),
    });
  };
}
