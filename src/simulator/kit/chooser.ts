// A popup that offers a few rows in a grid, as for variants and layouts.
import { Grid } from '../controls/grid.ts';
import { gridMembers } from '../controls/grid-members.ts';
import type { Dialog } from '../server/dialog.ts';
import { Key } from '../server/keys.ts';
import type { Dynpro, Screen } from '../server/screen.ts';
import type { Text } from '../server/text.ts';
import { area, customControl, shell } from './containers.ts';
import { cancelPopup } from './popups.ts';

export interface Chooser extends Pick<Screen, 'program' | 'number' | 'title'> {
  container: string;
  columns: Record<string, Text>;
  choices: { cells: Text[]; choose: () => void }[];
}

export function chooser(dialog: Dialog, { container, columns, choices, ...identity }: Chooser): Dynpro {
  const names = Object.keys(columns);
  const open = (row: number): void => {
    dialog.leave();
    choices[row]?.choose();
  };
  const source = {
    title: '',
    columns: Object.entries(columns).map(([name, title]) => ({ name, title, type: 'string', length: 40 })),
    rowCount: choices.length,
    visibleRows: 8,
    toolbar: [],
    contextMenu: [],
    value: (row: number, name: string) => dialog.say(choices[row]?.cells[names.indexOf(name)] ?? ''),
    open,
  };
  const grid = new Grid(dialog, source, gridMembers);
  const run = (): void => open(grid.selectedRows[0] ?? grid.current.row);
  return () => ({
    ...identity,
    popup: { width: 60, height: 7 },
    commands: [
      { code: 'PICK', text: ['Choose', 'Auswählen', '選択'], key: Key.choose, icon: 'B_OKAY', button: 'icon', run },
      cancelPopup(dialog),
    ],
    body: customControl(container, area(0, 7, 59), shell(grid)),
  });
}
