// What stands between the user and a working session, each with its fix.
import { closeSync, existsSync, mkdtempSync, openSync, rmdirSync } from 'node:fs';
import { Code } from '../../../bridge/errors.ts';
import type { Engine, Host } from '../../../bridge/protocol.ts';
import { accountIfSignedIn } from '../../sapiom/account/environment.ts';
import type { Flags } from '../flags.ts';
import type { Rules } from '../policy.ts';

export interface Finding {
  /** Only `FAIL` stands in the way. */
  state: 'ok' | 'note' | 'FAIL' | 'skip';
  text: string;
  fix?: string;
}

export const ok = (text: string): Finding => ({ state: 'ok', text });
export const skip = (text: string): Finding => ({ state: 'skip', text });
export const note = (text: string, fix?: string): Finding => ({ state: 'note', text, fix });
export const fail = (text: string, fix?: string): Finding => ({ state: 'FAIL', text, fix });

const OPTIONS = "SAP Logon's Options > Accessibility & Scripting > Scripting";
const BASIS = 'Ask the Basis team';

export function sapGui(engines: Engine[], host?: Host): Finding {
  if (engines.length > 0) return ok(`Found ${engines.map(({ name }) => name).join(', ')}.`);
  if (!host?.programs.length) return fail('SAP GUI is not running.', 'Start SAP Logon and log on.');
  return fail(
    `${host.programs[0]?.name} is running, but cannot be reached.`,
    'Run it and the MCP client as the same Windows user, and see the next two checks.',
  );
}

/** Windows hides a program's COM objects from one at another level. */
export function elevation(engines: Engine[], host?: Host): Finding {
  if (!host) return skip('There is no Windows to ask.');
  const self = `This program ${host.elevated ? 'runs' : 'does not run'} as administrator`;
  const fix = 'Start SAP Logon and the MCP client as the same Windows user, neither with "Run as administrator".';
  const other = host.programs.find(({ elevated }) => elevated !== host.elevated);
  if (!other) return host.elevated ? note(`${self}, so SAP GUI and the MCP client must too.`, fix) : ok(`${self}.`);
  const state = { true: 'does', false: 'does not', null: 'does, or belongs to another user' }[`${other.elevated}`];
  return (engines.length > 0 ? note : fail)(`${self}; ${other.name} ${state}.`, fix);
}

export function clientScripting(engines: Engine[], host?: Host): Finding {
  const { UserScripting, WarnOnAttach, WarnOnConnection } = host?.settings ?? {};
  const change = (setting: typeof UserScripting, how: string): string =>
    setting?.machine ? `It is set for the whole computer. Ask IT to ${how}.` : `In ${OPTIONS}, ${how}.`;
  const usable = engines.some(({ version }) => version);
  if (!usable && engines.some(({ error }) => error?.code === Code.retryLater)) {
    return fail('SAP GUI does not answer.', 'Look for a dialog that asks about a script, confirm it, and try again.');
  }
  if (!usable && (engines.length > 0 || UserScripting?.on === false))
    return fail('Scripting is turned off in SAP GUI.', change(UserScripting, 'enable scripting'));
  if (!usable) return skip('Needs SAP GUI.');
  const notice = [WarnOnAttach, WarnOnConnection].find((setting) => setting?.on);
  if (!notice) return ok('Scripting is on.');
  return note(
    'Scripting is on, and SAP GUI waits for a click when a script attaches or connects.',
    change(notice, 'turn off both notifications'),
  );
}

export function serverScripting(engines: Engine[]): Finding {
  const connections = engines.flatMap(({ connections }) => connections);
  const sessions = connections.flatMap(({ sessions }) => sessions);
  const off = connections.filter(({ disabledByServer }) => disabledByServer);
  if (off.length > 0) {
    return (sessions.length > 0 ? note : fail)(
      `Scripting is disabled for ${off.map(({ description, id }) => description || id).join(', ')}.`,
      `${BASIS} to set sapgui/user_scripting to TRUE on every application server and, if sapgui/user_scripting_per_user is set, for S_SCR with activity 16. Then log on again.`,
    );
  }
  const infos = sessions.flatMap(({ info }) => info ?? []);
  if (infos.length === 0) return skip('Needs a session.');
  const readOnly = new Set(infos.filter(({ readOnly }) => readOnly).map(({ system }) => system));
  if (readOnly.size === 0) return ok('Scripting is allowed.');
  return note(
    `Scripting is read-only in ${[...readOnly].join(', ')}: no typing, pressing or scrolling.`,
    `${BASIS} about sapgui/user_scripting_set_readonly and sapgui/nwbc_scripting.`,
  );
}

type Version = NonNullable<Engine['version']>;

export function releaseName({ major, patch }: Version): string {
  return `${(major / 1000).toFixed(2)} patch ${patch}`;
}

export function hasObjectTree({ major, patch }: Version): boolean {
  return major > 7700 || (major === 7700 && patch >= 3);
}

export function release(engines: Engine[]): Finding {
  const versions = engines.flatMap(({ version }) => version ?? []);
  if (versions.length === 0) return skip('Needs scripting.');
  const text = `SAP GUI ${[...new Set(versions.map(releaseName))].join(', ')}.`;
  if (versions.every(hasObjectTree)) return ok(text);
  return note(`${text} Screens are read element by element, which is slow.`, 'Ask IT for 7.70 patch 3 or later.');
}

export function policy(rules: Rules | Error): Finding {
  const until = 'The server does not start until then.';
  if (rules instanceof Error) return fail(rules.message, `Correct the policy or the flags. ${until}`);
  const { policy, limits, auditFiles } = rules;
  const closed = auditFiles.find((file) => !mayAppendTo(file));
  if (closed)
    return fail(`The audit log ${closed} cannot be written.`, `Create its folder, or get write access. ${until}`);
  const layers = policy.layers.map(({ preset = 'default', source }) => `preset ${preset}${source && ` (${source})`}`);
  return ok(`Profile ${limits.profile}${limits.readOnly ? ', read-only' : ''}; ${layers.join('; ')}.`);
}

/** By trying, since Node's own check passes over Windows' permissions. The log's lock is a folder beside it. */
function mayAppendTo(file: string): boolean {
  try {
    rmdirSync(mkdtempSync(file));
    if (existsSync(file)) closeSync(openSync(file, 'a+'));
    return true;
  } catch {
    return false;
  }
}

/** Reads the stored key only: nothing is sent. */
export function sapiom({ tools }: Flags): Finding {
  if (!tools.includes('sapiom')) return skip('The sapiom toolset is off.');
  try {
    const account = accountIfSignedIn();
    if (account) return ok(`A key for ${account.name} is stored.`);
    return note('Not signed in. SAP tools work without it.', 'Ask the assistant to call sapiom_authenticate.');
  } catch (error) {
    return note((error as Error).message);
  }
}

export function openSession(engines: Engine[]): Finding {
  if (!engines.some(({ version }) => version)) return skip('Needs scripting.');
  const sessions = engines.flatMap(({ connections }) => connections).flatMap(({ sessions }) => sessions);
  if (sessions.length === 0) return fail('No session is open.', 'Log on to an SAP system.');
  const lines = sessions.map(({ info, busy, error }) => {
    if (!info) return busy ? 'busy' : `unreadable: ${error?.message}`;
    return `${info.system}/${info.client} ${info.user ? `${info.user} in ${info.transaction}` : 'at the logon screen'}`;
  });
  if (sessions.some(({ info }) => info)) return ok(lines.join('\n'));
  return fail(lines.join('\n'), 'Wait until SAP has finished, or close the dialog that holds it.');
}
