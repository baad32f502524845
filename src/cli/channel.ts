import { existsSync } from 'node:fs';
import { release } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgsStringToArgv } from 'string-argv';
import { LinkError } from '../../bridge/errors.ts';
import { tracing, walking } from '../../bridge/object-tree.ts';
import type { Channel } from '../../bridge/protocol.ts';
import { recording, replaying } from '../../bridge/recording.ts';
import manifest from '../../package.json' with { type: 'json' };
import type { DemoFlags, Flags } from './flags.ts';

const SIDECAR = fileURLToPath(new URL('sidecar/sapwright-sidecar.exe', import.meta.url));
const IN_PROCESS = fileURLToPath(new URL('in-process', import.meta.url));
const NOT_BUILT =
  'This copy of Sapwright was built without its SAP GUI sidecar. Install a release tarball, or install the .NET 10 SDK ("winget install Microsoft.DotNet.SDK.10") and then build or install Sapwright again.';

/** What the flags put at the other end of the bridge. Nothing is started yet. */
export async function chooseChannel(flags: Flags): Promise<Channel> {
  const toSap = onFirstUse(() => (flags.bridge === 'in-process' ? inProcess() : sidecar(flags)));
  const channel = flags.replay ? replaying(flags.replay) : flags.demo ? await simulator(flags) : toSap;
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

export async function simulator({ demoOption, demoLog, demoScene }: DemoFlags): Promise<Channel> {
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
  return existsSync(SIDECAR) ? new SidecarChannel([SIDECAR]) : unavailable(NOT_BUILT);
}

async function inProcess(): Promise<Channel> {
  if (process.platform !== 'win32' || process.arch !== 'x64')
    return unavailable('--bridge in-process needs Node for Windows on x64. Install that, or leave the flag out.');
  const { InProcessChannel } = await import('../../bridge/in-process.ts');
  const edgeVersion = manifest.peerDependencies['edge-js'];
  return existsSync(IN_PROCESS) ? new InProcessChannel(IN_PROCESS, edgeVersion) : unavailable(NOT_BUILT);
}

/** A call of a Sapiom tool loads none of it. */
function onFirstUse(open: () => Promise<Channel>): Channel {
  let opened: Promise<Channel> | undefined;
  return {
    async request(method, params, signal) {
      const channel = await (opened ??= open());
      signal?.throwIfAborted();
      return channel.request(method, params, signal);
    },
    close: async () => (await opened)?.close(),
  };
}

function unavailable(message: string): Channel {
  return { request: () => Promise.reject(new LinkError('unavailable', message)), close: async () => {} };
}
