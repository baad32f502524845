// SPRO.
import { Tree, type TreeNode } from '../controls/tree.ts';
import { area, customControl, shell } from '../kit/containers.ts';
import type { Dialog } from '../server/dialog.ts';
import type { Dynpro, Transaction } from '../server/screen.ts';
import { GOTO } from '../server/status.ts';
import type { Text } from '../server/text.ts';
import { COUNTRIES, LOCATION_VIEW, PLANT_VIEW, type View } from './customizing-views.ts';
import { maintainView } from './view-maintenance.ts';

const GUIDE: Text = ['Implementation Guide', 'Einführungsleitfaden', '導入ガイド'];

function referenceGuide(dialog: Dialog): Dynpro {
  const folder = (text: Text, ...children: TreeNode[]): TreeNode => ({ text, children });
  const activity = (text: Text, view: View): TreeNode => ({ text, open: () => maintainView(dialog, view, true) });
  const root = folder(
    ['SAP Customizing Implementation Guide', 'SAP Customizing Einführungsleitfaden', 'SAP カスタマイジング導入ガイド'],
    folder(
      'SAP NetWeaver',
      folder(
        ['General Settings', 'Allgemeine Einstellungen', '一般設定'],
        folder(
          ['Set Countries', 'Länder einstellen', '国の設定'],
          activity(['Define Countries', 'Länder definieren', '国の定義'], COUNTRIES),
        ),
      ),
    ),
    folder(
      ['Enterprise Structure', 'Unternehmensstruktur', '企業構造'],
      folder(
        ['Definition', 'Definition', '定義'],
        activity(['Define Plant', 'Werk definieren', 'プラントの定義'], PLANT_VIEW),
        folder(
          ['Materials Management', 'Materialwirtschaft', '在庫/購買管理'],
          activity(['Maintain Storage Location', 'Lagerort pflegen', '保管場所の更新'], LOCATION_VIEW),
        ),
      ),
      folder(
        ['Assignment', 'Zuordnung', '割当'],
        activity(
          ['Assign Plant to Company Code', 'Werk - Buchungskreis zuordnen', '会社コードへのプラント割当'],
          PLANT_VIEW,
        ),
      ),
    ),
    { text: ['User Administration', 'Benutzerverwaltung', 'ユーザ管理'], open: () => dialog.start('SU01') },
  );
  const tree = new Tree(dialog, {
    type: 'column',
    // Item 1 is the icon for the documentation, and item 2 the one that starts the activity.
    columns: [
      { name: '1', title: '' },
      { name: '2', title: '' },
      { name: 'TEXT', title: ['Structure', 'Struktur', '構造'] },
    ],
    textItem: 'TEXT',
    opensOn: { link: '2' },
    lazy: true,
    key: (serial) => `01  1${String(serial).padStart(7)}`,
    roots: [{ ...root, expanded: true }],
  });
  return () => ({
    program: 'SAPLSHI01',
    number: 200,
    title: ['Display IMG', 'Einführungsleitfaden anzeigen', 'IMG 照会'],
    subject: GUIDE,
    commands: [],
    body: customControl('TREE_CONTROL_CONTAINER', area(0, 27), shell(tree)),
  });
}

export const implementationGuide: Transaction = (dialog) => () => ({
  program: 'SAPLS_IMG_TOOL_5',
  number: 100,
  title: ['Customizing: Execute Project', 'Customizing: Projektbearbeitung', 'カスタマイジング: プロジェクト実行'],
  subject: ['Project', 'Projekt', 'プロジェクト'],
  commands: [
    {
      code: 'REFE',
      text: ['SAP Reference IMG', 'SAP Referenz-IMG', '完全版 IMG'],
      key: 5,
      icon: 'B_DISP',
      button: 'text',
      menu: [GOTO],
      run: () => dialog.call(referenceGuide(dialog)),
    },
  ],
  body: [],
});
