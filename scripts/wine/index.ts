// The published sidecar under Wine, calling through real COM into a stand-in for SAP GUI.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createMessageConnection } from 'vscode-jsonrpc/node';
import type { ComDesktop } from '../../src/simulator/com.ts';
import { buildSidecar, buildStandIn, hasDotnet, SIDECAR } from './dotnet.ts';
import { Host, type HostOptions } from './host.ts';
import { createPrefix, createTemplate } from './prefix.ts';

export interface StandIn {
  /** For `--bridge-command`, to be run with `env`. */
  bridgeCommand: string;
  /** The same command, for `SidecarChannel`. */
  argv: string[];
  env: Record<string, string>;
  /** The classes of the objects that clients hold now. Wine never frees those of a client that has ended. */
  references(): Promise<string[]>;
  /** The same, of the client that attached last. */
  latestReferences(): Promise<string[]>;
  /** Each use of a DISPID on an object of another class. */
  misuses: string[];
  /** Ends the stand-in and all its clients. */
  stop: () => Promise<void>;
}

/** Why the sidecar cannot be run under Wine here, if it cannot. */
export function missingForWine(): string | undefined {
  if (process.arch !== 'x64') return 'Wine needs an x86-64 host';
  if (!hasDotnet()) return 'the .NET 10 SDK is not installed';
  return spawnSync('wine', ['--version']).status === 0 ? undefined : 'Wine is not installed';
}

/** Builds whatever is missing, which can take a minute, and returns the stand-in's path. */
export async function prepareWine(): Promise<string> {
  const [program] = await Promise.all([buildStandIn(), buildSidecar(), createTemplate()]);
  return program;
}

export async function startStandIn(desktop: ComDesktop, options: HostOptions = {}): Promise<StandIn> {
  const program = await prepareWine();
  const prefix = await createPrefix();
  const child = spawn('wine', [program], { env: { ...process.env, ...prefix.env } });
  child.stderr.on('data', (text: Buffer) => process.stderr.write(text));
  const connection = createMessageConnection(child.stdout, child.stdin);
  // Disposing fails the requests that are still waiting.
  const ended = once(child, 'exit').finally(() => connection.dispose());
  const host = new Host(connection, desktop, options);
  connection.listen();

  const stop = async (): Promise<void> => {
    connection.dispose();
    child.kill('SIGKILL');
    await Promise.allSettled([ended]);
    await prefix.remove();
  };
  try {
    // The first answer also means that the prefix has booted, even if there is nothing to register.
    await Promise.all([host.publish(), host.references()]);
  } catch (error) {
    await stop();
    throw new Error('The stand-in did not start under Wine.', { cause: error });
  }
  return {
    bridgeCommand: `wine "${SIDECAR}"`,
    argv: ['wine', SIDECAR],
    env: prefix.env,
    references: () => host.references(),
    latestReferences: () => host.references(host.beforeLatest),
    misuses: host.misuses,
    stop,
  };
}
