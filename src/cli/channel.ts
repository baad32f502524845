import { existsSync } from 'node:fs';
import { release } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgsStringToArgv } from 'string-argv';
import { LinkError } from '../../bridge/errors.ts';
import { tracing, walking } from '../../bridge/object-tree.ts';
import type { Channel } from '../../bridge/protocol.ts';
import { recording, replaying } from '../../bridge/recording.ts';
import type { DemoFlags, Flags } from './flags.ts';

const SIDECAR = fileURLToPath(new URL('sidecar/sapwright-sidecar.exe', import.meta.url));

/** What the flags put at the other end of the bridge. Nothing is started yet. */
export async function chooseChannel(flags: Flags): Promise<Channel> {
  const channel = flags.replay ? replaying(flags.replay) : flags.demo ? await simulator(flags) : await sidecar(flags);
  const recorded = flags.record ? recording(channel, flags.record) : channel;
  const walked = alwaysWalks(flags) ? walking(recorded) : recorded;
  return flags.traceFile ? tracing(walked, flags.traceFile) : walked;
}

/** All sites but the list of subscreens are one read here. */
export function alwaysWalks({ disableObjectTree = [] }: Flags): boolean {
  return disableObjectTree.some((site) => site !== 'subscreens');
}

export async function serveSimulator(flags: DemoFlags): Promise<void> {
  const { serveChannel } = await import('../../bridge/serve.ts');
  await serveChannel(await simulator(flags), process.stdin, process.stdout);
  process.exit();
}

async function simulator({ demoOption, demoLog, demoScene }: DemoFlags): Promise<Channel> {
  const { createSimulator } = await import('../simulator/index.ts');
  return createSimulator({ options: demoOption, logFile: demoLog, sceneFile: demoScene }).channel;
}

async function sidecar({ bridgeCommand }: Flags): Promise<Channel> {
  const { SidecarChannel } = await import('../../bridge/sidecar.ts');
  if (bridgeCommand) return new SidecarChannel(parseArgsStringToArgv(bridgeCommand));
  const runsWindowsPrograms = process.platform === 'win32' || /microsoft/i.test(release());
  if (!runsWindowsPrograms) {
    return unavailable(
      'SAP GUI scripting needs Windows, and this is not Windows. Run Sapwright on the computer that has SAP GUI, or start it with --demo to use the simulator.',
    );
  }
  if (existsSync(SIDECAR)) return new SidecarChannel([SIDECAR]);
  return unavailable('The SAP GUI sidecar has not been built. Install the .NET 10 SDK and run "npm run build".');
}

function unavailable(message: string): Channel {
  return { request: () => Promise.reject(new LinkError('unavailable', message)), close: async () => {} };
}
