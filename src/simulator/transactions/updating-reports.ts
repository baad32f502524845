// Reports whose Execute changes the database.
import { amount, tick } from '../kit/dictionary.ts';
import { checkbox } from '../kit/fields.ts';
import { report } from '../kit/report.ts';
import type { Transaction } from '../server/screen.ts';
import { message, type Text } from '../server/text.ts';
import { companyCode, material, materials } from './master-data.ts';

const MATERIALS = material('S_MATNR');
const PRICE: Text = ['Price', 'Preis', '価格'];
const TEST_RUN = tick('X_TESTL', ['Test run', 'Testlauf', 'テスト実行']);

const updated = message('S003(ZPOST)', ['&1 materials updated', '&1 Materialien geändert', '&1 品目が更新されました']);
const cleared = message('S000(FG)', ['Clearing run finished', 'Ausgleichslauf beendet', '消込処理が終了しました']);
const tested = message('S001(FG)', ['Test run finished', 'Testlauf beendet', 'テスト実行が終了しました']);

/** ZUPDATE. Its two parameters have the same label. */
export const priceUpdate: Transaction = report({
  program: 'ZMM_PRICE_UPDATE',
  title: ['Material Prices', 'Materialpreise', '品目価格'],
  layout: (selection) => [
    selection.option(MATERIALS, 0),
    selection.parameter(amount('P_OLD', PRICE), 2),
    selection.parameter(amount('P_NEW', PRICE), 3),
  ],
  execute: (dialog, selection) => {
    const { P_OLD, P_NEW } = selection.values;
    const accepts = selection.accepts(MATERIALS);
    const chosen = [...materials(dialog.system)].filter(
      ([number, values]) => accepts(number) && (!P_OLD || values['MBEW-STPRS'] === P_OLD),
    );
    for (const [, values] of chosen) values['MBEW-STPRS'] = P_NEW || '0.00';
    if (chosen.length > 0) dialog.commit('MBEW');
    dialog.message = updated(String(chosen.length));
  },
});

/** F.13. */
export const automaticClearing: Transaction = report({
  program: 'SAPF124',
  title: ['Automatic Clearing', 'Maschinelles Ausgleichen', '自動消込'],
  defaults: { values: { [TEST_RUN.name]: 'X' } },
  layout: (selection) => [
    selection.option(companyCode('BUKRX'), 0),
    checkbox(TEST_RUN, selection.values, { row: 2, column: 2 }),
  ],
  execute: (dialog, { values }) => {
    if (!values[TEST_RUN.name]) dialog.commit('BSAK');
    dialog.message = values[TEST_RUN.name] ? tested() : cleared();
  },
});
