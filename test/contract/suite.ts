// What a case of the contract suite is, and how it runs on each tier.
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import { Bridge } from '../../bridge/client.ts';
import { type Channel, type Operation, results, type Target } from '../../bridge/protocol.ts';
import { recording, replaying } from '../../bridge/recording.ts';
import { SidecarChannel } from '../../bridge/sidecar.ts';
import type { HostOptions } from '../../scripts/wine/host.ts';
import { startStandIn } from '../../scripts/wine/index.ts';
import { createSimulator } from '../../src/simulator/index.ts';

export const RECORDINGS = fileURLToPath(new URL('recordings', import.meta.url));

export interface Setting {
  options?: Record<string, string>;
  scene?: string;
  /** Under Wine, what to start in place of the published sidecar. */
  launch?: { argv: string[]; env: Record<string, string> };
}

export interface Case extends Setting {
  name: string;
  /** The name of its recording. A case in which requests overlap has none, since a recording has no clock. */
  recording?: string;
  /** It ends the sidecar or leaves a call hanging, so references stay behind. */
  abandons?: boolean;
  run(sap: Sap): Promise<void>;
}

/** SAP GUI as a case sees it. */
export class Sap {
  readonly bridge: Bridge;

  constructor(
    /** Unsupervised: nothing is waited for or tried again. */
    readonly channel: Channel,
    /** What only the far side knows. A recording has no far side. */
    readonly farSide?: { commits(): string[]; calls(): number },
  ) {
    this.bridge = new Bridge(channel);
  }

  async engines() {
    return (await this.bridge.request('discover', {})).engines;
  }

  /** Each session that can say which it is, in the order of discovery. */
  async targets(): Promise<Target[]> {
    return (await this.engines()).flatMap(({ name, connections }) =>
      connections
        .flatMap(({ sessions }) => sessions)
        .flatMap(({ info }) =>
          info ? [{ engine: name, session: { systemSessionId: info.systemSessionId, number: info.number } }] : [],
        ),
    );
  }

  async run(target: Target, ...operations: Operation[]) {
    return results.run.parse(await this.channel.request('run', { target, operations }));
  }

  async values(target: Target, ...operations: Operation[]) {
    const { values, stopped } = await this.run(target, ...operations);
    expect(stopped, JSON.stringify(values)).toBe(false);
    return values;
  }

  expectCommits(count: number) {
    if (this.farSide) expect(this.farSide.commits()).toHaveLength(count);
  }
}

function simulate({ options, scene }: Setting) {
  const folder = mkdtempSync(join(tmpdir(), 'contract-'));
  const logFile = join(folder, 'log.jsonl');
  const sceneFile = scene && fileURLToPath(new URL(scene, import.meta.url));
  const { desktop, channel } = createSimulator({ options, logFile, sceneFile });
  const lines = () => (existsSync(logFile) ? readFileSync(logFile, 'utf8').split('\n').filter(Boolean) : []);
  return {
    desktop,
    channel,
    farSide: {
      commits: () => lines().filter((line) => JSON.parse(line).event === 'commit'),
      calls: () => desktop.calls,
    },
    end: async () => {
      await channel.close();
      rmSync(folder, { recursive: true });
    },
  };
}

/** Runs `use` with the published sidecar connected to a new simulator through the stand-in. */
export async function underWine(
  setting: Setting & HostOptions,
  use: (wine: {
    sap: Sap;
    sidecar: SidecarChannel;
    standIn: Awaited<ReturnType<typeof startStandIn>>;
  }) => Promise<void>,
) {
  const { desktop, farSide, end } = simulate(setting);
  const standIn = await startStandIn(desktop, {
    window: setting.window,
    crash: () => void process.kill(sidecar.pid as number, 'SIGKILL'),
  });
  const sidecar = new SidecarChannel(setting.launch?.argv ?? standIn.argv, { ...standIn.env, ...setting.launch?.env });
  try {
    await use({ sap: new Sap(sidecar, farSide), sidecar, standIn });
    expect(standIn.misuses).toEqual([]);
  } finally {
    await sidecar.close();
    await standIn.stop();
    await end();
  }
}

export async function onSimulator(test: Case) {
  const { channel, farSide, end } = simulate(test);
  await test.run(new Sap(channel, farSide)).finally(end);
}

export async function onWine(test: Case, record = false) {
  await underWine(test, async ({ sap, sidecar, standIn }) => {
    const channel = record && test.recording ? recording(sidecar, recordingOf(test)) : sidecar;
    const sessions = new Set<string>();
    const watched: Channel = {
      request(method, params, signal) {
        if ('target' in params && params.target.session) sessions.add(JSON.stringify(params.target));
        return channel.request(method, params, signal);
      },
      close: () => channel.close(),
    };
    await test.run(new Sap(watched, sap.farSide));
    if (test.abandons) return;

    // All that the sidecar may still hold: each engine, and each session that was addressed.
    const held = await standIn.references();
    const count = (className: string) => held.filter((name) => name === className).length;
    expect(held.filter((name) => name !== 'GuiApplication' && name !== 'GuiSession')).toEqual([]);
    expect(count('GuiApplication')).toBeLessThanOrEqual(test.options?.host === 'both' ? 2 : 1);
    expect(count('GuiSession')).toBeLessThanOrEqual(sessions.size);
  });
}

export function onRecording(test: Case) {
  return test.run(new Sap(replaying(recordingOf(test))));
}

function recordingOf(test: Case) {
  return join(RECORDINGS, `${test.recording}.jsonl`);
}
