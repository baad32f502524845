// Prints a Markdown table. `npm run bench -- screens` runs one group.
import { commandLine } from './command-line.ts';
import { everyTool } from './every-tool.ts';
import { growth } from './growth.ts';
import { map } from './map.ts';
import { HEADER, printRows } from './row.ts';
import { sapiom } from './sapiom.ts';
import { flows } from './flows.ts';
import { screens } from './screens.ts';
import { sidecar } from './sidecar.ts';
import { grid, list, run, screen, sheet, tree } from './sized-inputs.ts';
import { startUp } from './start-up.ts';
import { tables } from './tables.ts';

const GROUPS = {
  'start-up': startUp,
  screens,
  tables,
  flows,
  sidecar,
  map,
  sapiom,
  'every-tool': everyTool,
  'command-line': commandLine,
  growth: () => growth([screen, tree, grid]),
  'list-growth': () => growth([list]),
  'flow-growth': () => growth([sheet, run]),
};
const wanted = process.argv.slice(2);

console.log(HEADER);
for (const [name, group] of Object.entries(GROUPS)) {
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  printRows(await group());
}
