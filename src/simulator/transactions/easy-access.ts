import { Tree, type TreeNode } from '../controls/tree.ts';
import { area, customControl, shell, splitter } from '../kit/containers.ts';
import { logOff } from '../server/ok-codes.ts';
import { Key } from '../server/keys.ts';
import type { Transaction } from '../server/screen.ts';
import { EXTRAS, SUBJECT } from '../server/status.ts';
import { fill, type Text } from '../server/text.ts';

const FAVORITES: Text = ['Favorites', 'Favoriten', 'ユーザ定義'];
const SAP_MENU: Text = ['SAP Menu', 'SAP Menü', 'SAP メニュー'];
const DISPLAY: Text = ['Display', 'Anzeigen', '照会'];
const CHANGE: Text = ['Change', 'Ändern', '変更'];
const USERS: Text = ['User Maintenance', 'Benutzerpflege', 'ユーザ管理'];
const MOVEMENT: Text = ['Goods Movement', 'Warenbewegung', '在庫移動'];
const LINE_ITEMS: Text = ['Vendor Line Items', 'Einzelposten Kreditoren', '仕入先明細'];

/** A branch of so many nodes, ten to a folder, all loaded. The children of node n are numbered from 10n + 1. */
function roleMenu(nodes: number, number = 0): TreeNode[] {
  if (number >= nodes) return [];
  const children = Array.from({ length: 10 }, (_, child) => roleMenu(nodes, number * 10 + child + 1)).flat();
  return [children.length > 0 ? { text: `Role ${number}`, expanded: true, children } : { text: `Report ${number}` }];
}

export const easyAccess: Transaction = (dialog) => {
  const start = (code: string, text: Text, key?: string): TreeNode => ({
    key,
    text: fill('&1 - &2', code, text),
    open: () => dialog.start(code),
  });
  const folder = (text: Text, ...children: TreeNode[]): TreeNode => ({ text, children });
  const favorites = [
    start('MM03', ['Display Material', 'Material anzeigen', '品目照会'], 'F00002'),
    start('FBL1N', LINE_ITEMS, 'F00003'),
    start('SU01', USERS, 'F00004'),
    start('ZUSER', ['Team Members', 'Teammitglieder', 'チームメンバー'], 'F00005'),
  ];
  const menu = [
    folder(
      ['Logistics', 'Logistik', 'ロジスティクス'],
      folder(
        ['Materials Management', 'Materialwirtschaft', '在庫/購買管理'],
        folder(
          ['Purchasing', 'Einkauf', '購買管理'],
          start('ME22N', CHANGE),
          start('ME2M', ['By Material', 'Zum Material', '品目別']),
        ),
        folder(['Inventory Management', 'Bestandsführung', '在庫管理'], start('MIGO', MOVEMENT)),
        folder(['Material Master', 'Materialstamm', '品目マスタ'], start('MM02', CHANGE), start('MM03', DISPLAY)),
      ),
      folder(['Sales and Distribution', 'Vertrieb', '販売管理'], start('VA03', DISPLAY)),
    ),
    folder(['Accounting', 'Rechnungswesen', '会計管理'], start('FBL1N', LINE_ITEMS)),
    folder(
      ['Tools', 'Werkzeuge', 'ツール'],
      folder(['Administration', 'Administration', 'システム管理'], start('SU01', USERS)),
      folder(
        ['Customizing', 'Customizing', 'カスタマイジング'],
        start('SPRO', ['Execute Project', 'Projektbearbeitung', 'プロジェクト実行']),
      ),
    ),
  ];
  const tree = new Tree(dialog, {
    type: 'simple',
    opensOn: 'node',
    lazy: true,
    key: (serial) => String(serial).padStart(10, '0'),
    roots: [
      { key: 'Favo', text: FAVORITES, expanded: true, children: favorites },
      { key: 'Root', text: SAP_MENU, expanded: true, children: menu },
      ...roleMenu(dialog.options['menu-nodes']),
    ],
  });
  const restart = (): boolean => dialog.start(dialog.transaction);
  const openSelected = (): void => tree.selected[0]?.node.open?.();
  return () => ({
    program: 'SAPLSMTR_NAVIGATION',
    number: 100,
    title: 'SAP Easy Access',
    subject: ['Menu', 'Menü', 'メニュー'],
    commands: [
      { code: 'BACK', text: ['Back', 'Zurück', '前画面'], key: Key.back },
      { code: 'ABBR', text: ['Cancel', 'Abbrechen', '中止'], key: Key.cancel },
      { code: 'EXEC', text: ['Execute', 'Ausführen', '実行'], key: Key.choose, menu: [SUBJECT], run: openSelected },
      {
        code: 'USERMENU',
        text: ['User Menu', 'Benutzermenü', 'ユーザメニュー'],
        key: 34,
        icon: 'B_USER',
        button: 'icon',
        menu: [SUBJECT],
      },
      { code: 'SAPMENU', text: SAP_MENU, key: 35, icon: 'B_TREE', button: 'icon', menu: [SUBJECT], run: restart },
      { code: 'FAVO_ADD', text: ['Add', 'Hinzufügen', '追加'], menu: [FAVORITES] },
      { code: 'SETTINGS', text: ['Settings', 'Einstellungen', '設定'], menu: [EXTRAS] },
    ],
    beforeLeaving: () => logOff(dialog),
    body: customControl('IMAGE_CONTAINER', area(0, 27), splitter('side-by-side', shell(tree))),
  });
};
