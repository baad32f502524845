import type { Dialog } from '../server/dialog.ts';
import { Key } from '../server/keys.ts';
import type { Command, Dynpro, Field } from '../server/screen.ts';
import { fill, type Text } from '../server/text.ts';
import { area, type Tab, tabStrip } from './containers.ts';
import { cancelPopup } from './popups.ts';
import type { Range } from './ranges.ts';
import { TableControl } from './table-control.ts';

const KINDS = [
  { tab: 'SIVA', table: 'SINGLE', text: ['Select Single Values', 'Einzelwerte selektieren', '単一値選択'] },
  { tab: 'INTL', table: 'INTERVAL', text: ['Select Ranges', 'Intervalle selektieren', '範囲選択'] },
  { tab: 'NOSV', table: 'SINGLE_E', text: ['Exclude Single Values', 'Einzelwerte ausschließen', '単一値除外'] },
  { tab: 'NOINT', table: 'INTERVAL_E', text: ['Exclude Ranges', 'Intervalle ausschließen', '範囲除外'] },
] as const;

/** One of the four tabs, with its own table. */
class Page {
  readonly table: TableControl;
  private readonly excludes: boolean;
  private readonly columns: Field[];
  private readonly low: string;
  private readonly high: string;

  constructor(
    dialog: Dialog,
    private readonly kind: (typeof KINDS)[number],
    field: Field,
    ranges: Range[],
  ) {
    const interval = kind.table.startsWith('INTERVAL');
    this.excludes = kind.table.endsWith('_E');
    const name = (part: string): string => `RSCSEL_255-${interval ? 'I' : 'S'}${part}_${this.excludes ? 'E' : 'I'}`;
    this.low = name('LOW');
    this.high = name('HIGH');
    const column = (name: string, label: Text): Field => ({ ...field, name, label, required: false });
    this.columns = [
      { name: name('OP'), label: ['Options', 'Optionen', 'オプション'], length: 4, kind: 'button', locked: true },
      ...(interval
        ? [
            column(this.low, ['Lower limit', 'Untergrenze', '下限']),
            column(this.high, ['Upper limit', 'Obergrenze', '上限']),
          ]
        : [column(this.low, ['Single value', 'Einzelwert', '単一値'])]),
    ];
    const own = ranges.filter(({ excludes, high }) => excludes === this.excludes && (high !== '') === interval);
    this.table = new TableControl(
      dialog,
      own.map(({ low, high }) => ({ [this.low]: low, [this.high]: high })),
    );
  }

  get ranges(): Range[] {
    return this.table.records.map((row) => ({
      excludes: this.excludes,
      low: row[this.low] ?? '',
      high: row[this.high] ?? '',
    }));
  }

  tab(index: number): Tab {
    const { kind, table, columns } = this;
    const count = table.records.length;
    return {
      name: kind.tab,
      text: count > 0 ? fill('&1 (&2)', kind.text, String(count)) : kind.text,
      subscreen: `SCREEN_HEADER:SAPLALDB:${3010 + index * 10}`,
      content: () =>
        table.widget({ program: 'SAPLALDB', name: kind.table, at: area(0, 9, 70), columns, acceptsNew: true }),
    };
  }
}

export function multipleSelection(
  dialog: Dialog,
  field: Field,
  ranges: Range[],
  copy: (ranges: Range[]) => void,
): Dynpro {
  const pagesFor = (held: Range[]): Page[] => KINDS.map((kind) => new Page(dialog, kind, field, held));
  let pages = pagesFor(ranges);
  // It opens on the first tab that has entries.
  let current = Math.max(
    0,
    pages.findIndex((page) => page.ranges.length > 0),
  );
  const atCursor =
    (remove: number, ...insert: Record<string, string>[]) =>
    (): void => {
      const rows = pages[current]?.table.rows ?? [];
      rows.splice(
        Math.max(
          0,
          rows.findIndex((row) => row === dialog.cursor?.binding?.values),
        ),
        remove,
        ...structuredClone(insert),
      );
    };
  const finish = (): void => {
    dialog.leave();
    copy(pages.flatMap((page) => page.ranges));
  };
  const tool = (code: string, key: number, icon: string, text: Text, run?: () => void): Command => ({
    code,
    key,
    icon,
    text,
    run,
    button: 'icon',
  });
  return () => ({
    program: 'SAPLALDB',
    number: 3000,
    title: fill(['Multiple Selection for &1', 'Mehrfachselektion für &1', '&1 の複数選択'], field.label),
    popup: { width: 96, height: 11 },
    commands: [
      tool('ACPT', Key.execute, 'B_EXEC', ['Copy', 'Übernehmen', 'コピー'], finish),
      tool('CHEC', Key.enter, 'B_CHCK', ['Check Entries', 'Eingaben prüfen', 'エントリチェック'], () => {}),
      tool('LINS', 13, 'B_INSR', ['Insert Line', 'Zeile einfügen', '行挿入'], atCursor(0, {})),
      tool('LDEL', 14, 'B_DELR', ['Delete Line', 'Zeile löschen', '行削除'], atCursor(1)),
      tool(
        'DELA',
        16,
        'B_DELE',
        ['Delete Entire Selection', 'Gesamte Selektion löschen', '全選択の削除'],
        () => (pages = pagesFor([])),
      ),
      tool('CLIP', 24, 'F_PAST', [
        'Upload from Clipboard',
        'Upload aus Zwischenablage',
        'クリップボードからアップロード',
      ]),
      cancelPopup(dialog),
    ],
    body: tabStrip(
      'TAB_STRIP',
      area(0, 11, 94),
      pages.map((page, index) => page.tab(index)),
      current,
      (index) => (current = index),
    ),
  });
}
