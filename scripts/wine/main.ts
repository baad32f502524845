// `npm run stand-in`: the simulator behind real COM, until Ctrl+C.
import { Command } from 'commander';
import { createSimulator } from '../../src/simulator/index.ts';
import { missingForWine, startStandIn } from './index.ts';

function addOption(pair: string, options: Record<string, string> = {}): Record<string, string> {
  const [key = '', ...value] = pair.split('=');
  return { ...options, [key]: value.join('=') };
}

const command = new Command('stand-in')
  .description('Registers the simulator in the Running Object Table of a private Wine prefix.')
  .option('--demo-option <key=value>', 'a switch of the simulator; repeatable', addOption)
  .option('--demo-log <file>', 'append what SAP saw to this file')
  .option('--demo-scene <file>', 'show a fixed screen from this file')
  .parse();
const flags = command.opts<{ demoOption?: Record<string, string>; demoLog?: string; demoScene?: string }>();

try {
  const missing = missingForWine();
  if (missing) throw new Error(`The stand-in cannot run: ${missing}.`);
  const { desktop } = createSimulator({
    options: flags.demoOption,
    logFile: flags.demoLog,
    sceneFile: flags.demoScene,
  });
  const standIn = await startStandIn(desktop);
  console.log('The stand-in runs until Ctrl+C. In another shell:\n');
  for (const [name, value] of Object.entries(standIn.env)) console.log(`export ${name}='${value}'`);
  console.log(`node dist/sapwright.js --bridge-command '${standIn.bridgeCommand}'`);
  // These listeners stay, because a launcher may pass the same signal on a second time during the clean-up.
  await new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
  await standIn.stop();
  process.exit();
} catch (error) {
  command.error((error as Error).message);
}
