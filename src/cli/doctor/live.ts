import { type as osType, release } from 'node:os';
import type { Bridge } from '../../../bridge/client.ts';
import type { Engine } from '../../../bridge/protocol.ts';
import { outputPath, writeWhole } from '../../files/output.ts';
import { withheld } from '../../guard/decide.ts';
import { connectionsOf, openSessions, targetOf } from '../../sap/desktop.ts';
import { alwaysWalks } from '../channel.ts';
import type { Flags } from '../flags.ts';
import { outputFolder } from '../home.ts';
import type { Rules } from '../policy.ts';
import { releaseName } from './checks.ts';
import { probe } from './probes.ts';

interface Live {
  bridge: Bridge;
  engines: Engine[];
  rules: Rules;
  flags: Flags;
  version: string;
}

/** Probes each open session, and writes a report that is safe to pass on. Returns whether all was as expected. */
export async function liveReport({ bridge, engines, rules, flags, version }: Live): Promise<boolean> {
  const stamp = new Date().toISOString().replace(/[-:]|\.\d+/g, '');
  const path = outputPath(`sapwright-doctor-${stamp}.txt`, outputFolder(flags));
  const lines: string[] = [];
  const say = (line = ''): void => {
    lines.push(line);
    console.log(line);
  };
  const source = flags.demo ? 'the simulator' : flags.replay ? 'a recording' : 'COM';
  console.log();
  say(`Sapwright ${version}, Node ${process.version}, ${osType()} ${release()} ${process.arch}, through ${source}`);

  const states: string[] = [];
  for (const [index, open] of openSessions(connectionsOf(engines)).entries()) {
    const { info, connection } = open;
    const { name, version: gui } = connection.engine;
    if (!gui) continue;
    const kind = `${name.replace(/-.*/, '')} ${releaseName(gui)}, language ${info.language}`;
    say();
    say(`Session ${index + 1}: ${kind}${info.readOnly ? ', read-only scripting' : ''}`);
    const place = { ...info, programs: [info.program] };
    if (withheld(place, rules.policy.at(place))) {
      say('skip     The policy blocks this screen.');
      continue;
    }
    for await (const { state, text } of probe(bridge, targetOf(open), { version: gui, walks: alwaysWalks(flags) })) {
      states.push(state);
      say(`${state.padEnd(9)}${text}`);
    }
  }
  const count = (state: string): number => states.filter((each) => each === state).length;
  say();
  say(`${count('ok')} as expected, ${count('DIFFERS')} different.`);
  await writeWhole(path, async (file) => void file.write(`${lines.join('\n')}\n`));
  console.log(`This report is in ${path}\nIt holds no text, value, picture or name from SAP.`);
  return count('ok') > 0 && count('DIFFERS') === 0;
}
