// A fixed screen from a file: it keeps what is typed, and nothing else changes it.
import type { Scalar } from '../../../bridge/protocol.ts';
import { invalid } from '../automation/errors.ts';
import type { Item } from '../controls/control.ts';
import { Grid } from '../controls/grid.ts';
import { gridMembers } from '../controls/grid-members.ts';
import { TYPES } from '../gui/classes.ts';
import { Dialog } from '../server/dialog.ts';
import type { Widget } from '../server/screen.ts';
import type { Logon } from '../server/system.ts';
import { type Scene, type SceneGrid, type SceneNode, SESSION_PREFIX } from './file.ts';

const NUMERIC = /(Left|Top|Width|Height|Length|Index|Count)$/;
const BOOLEAN = /^(Changeable|Modified|Selected|Required|Highlighted|Numerical|Is[A-Z]\w*|ColorIn(tensified|verse))$/;

/** `GetObjectTree` turns every value into a string. */
function typed(name: string, value: Scalar): Scalar {
  if (value === '') return value;
  if (BOOLEAN.test(name)) return String(value) === 'true';
  return NUMERIC.test(name) ? Number(value) : value;
}

function typeByPrefix(id: string): string {
  const matching = Object.entries(TYPES).filter(([, [, prefix]]) => id.startsWith(prefix));
  return matching.sort(([, a], [, b]) => b[1].length - a[1].length)[0]?.[0] ?? 'GuiUnknown';
}

function fixedGrid(dialog: Dialog, scene: SceneGrid): Grid {
  const { rows } = scene;
  const position = new Map(scene.columns.map(({ name }, index) => [name, index]));
  const usable = (item: Item): Item => ({ ...item, run: () => {} });
  const grid = new Grid(
    dialog,
    {
      ...scene,
      rowCount: rows.length,
      toolbar: scene.toolbar.map(usable),
      contextMenu: scene.contextMenu.map(usable),
      value: (row, name) =>
        scene.raisingRows.includes(row) ? invalid() : (rows[row]?.[position.get(name) ?? 0] ?? ''),
      totalLevel: (row) => scene.totalLevels[row] ?? 0,
      isExpanded: (row) => !scene.closedRows.includes(row),
    },
    gridMembers,
  );
  grid.selectedRows = scene.selectedRows;
  return grid;
}

export class SceneDialog extends Dialog {
  constructor(
    logon: Logon,
    number: number,
    private readonly scene: Scene,
  ) {
    super(logon, number);
    logon.language = scene.language ?? logon.language;
    this.transaction = scene.transaction;
    this.windows = scene.tree.children.map((window) => this.widget(window, ''));
  }

  private widget({ properties, children = [] }: SceneNode, parent: string): Widget {
    const path = properties.Id.replace(SESSION_PREFIX, '');
    const id = path.slice(parent.length);
    const grid = this.scene.grids[path];
    const inside = children.map((child) => this.widget(child, `${path}/`));
    const props = Object.fromEntries(Object.entries(properties).map(([name, value]) => [name, typed(name, value)]));
    return {
      type: String(properties.Type ?? typeByPrefix(id)),
      id,
      props,
      blank: '',
      children: inside,
      entries: this.scene.entries[path],
      control: grid && fixedGrid(this, grid),
    };
  }

  override get screen(): Dialog['screen'] {
    return { program: this.scene.program, number: this.scene.screen };
  }

  override allows(): boolean {
    return true;
  }

  override enterCode(): void {
    this.step();
  }

  override step(): void {
    this.steps++;
    this.requests++;
  }
}
