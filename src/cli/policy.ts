import { readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { type Layer, Policy } from '../guard/policy.ts';
import { type Limits, narrower } from '../guard/rights.ts';
import { sha256 } from '../work/sha256.ts';
import type { Credentials } from '../sap/logon.ts';
import { credentialsOf, readDotenv } from './dotenv.ts';
import type { Flags } from './flags.ts';
import { appData, homeFolder } from './home.ts';

/** Fixed paths, since a user can set any variable. The last is Windows' own as WSL sees it. */
const MACHINE_FILES =
  process.platform === 'win32'
    ? [String.raw`C:\ProgramData\Sapwright\policy.json`]
    : ['/etc/sapwright/policy.json', '/mnt/c/ProgramData/Sapwright/policy.json'];

export interface Rules {
  policy: Policy;
  /** What holds wherever a session is. */
  limits: Limits;
  auditFiles: string[];
  /** Each layer's file as it was read, by path. */
  digests: Map<string, string>;
  credentials: Credentials;
}

/** The machine's policy, then the user's. A file that cannot be used stops the start. */
export async function loadRules(flags: Flags): Promise<Rules> {
  const { ProgramData, SAPWRIGHT_MACHINE_POLICY } = process.env;
  const moved = ProgramData ? [join(ProgramData, 'Sapwright', 'policy.json')] : [];
  const machineFiles = new Set([...MACHINE_FILES, ...moved].filter(mayExist));
  if (SAPWRIGHT_MACHINE_POLICY) machineFiles.add(SAPWRIGHT_MACHINE_POLICY);

  const digests = new Map<string, string>();
  const read = async (path: string): Promise<Layer> => {
    const { parsePolicy } = await import('../guard/policy-file.ts');
    const source = resolve(path);
    try {
      const bytes = readFileSync(source);
      digests.set(source, sha256(bytes));
      return { ...parsePolicy(new TextDecoder('utf-8', { fatal: true }).decode(bytes)), source };
    } catch (error) {
      throw new Error(`The policy file ${source} cannot be used.\n${(error as Error).message}`);
    }
  };
  const dotenv = readDotenv();
  if (!flags.policyFile && dotenv.MCP_SAP_GUI_POLICY_FILE)
    throw new Error('.env names a policy file, but supplies only logon data. Give the file with --policy-file.');
  const ownFile = flags.policyFile || defaultFiles().find(mayExist);
  const own: Layer = ownFile ? await read(ownFile) : { source: '' };
  const only = flags.allowedTransactions === true ? [] : flags.allowedTransactions;
  const layers = [
    ...(await Promise.all([...machineFiles].map(read))),
    { ...own, preset: flags.policyPreset ?? own.preset, only },
  ];
  const policy = new Policy(layers);
  if (flags.record && policy.hasMasks) throw new Error('--record would write values that the policy masks.');
  const logs = layers.flatMap(({ source, audit_log }) => (audit_log ? resolve(dirname(source), audit_log) : []));
  return {
    policy,
    limits: {
      readOnly: flags.readOnly === true,
      profile: layers.map(({ profile }) => profile ?? 'full').reduce(narrower, flags.profile),
      points: [...new Set([...(flags.confirm ?? []), ...layers.flatMap(({ confirm = [] }) => confirm)])],
    },
    auditFiles: [...new Set([...logs, ...(flags.auditLog ? [resolve(flags.auditLog)] : [])])],
    digests,
    credentials: credentialsOf(dotenv),
  };
}

/** A file in a folder that is closed to this user is not absent: reading it then fails, and stops the start. */
function mayExist(file: string): boolean {
  try {
    return statSync(file, { throwIfNoEntry: false }) !== undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ENOTDIR';
  }
}

function defaultFiles(): string[] {
  const shared = [process.env.APPDATA || join(homedir(), '.config'), appData() ?? []].flat();
  return [homeFolder(), ...shared.map((folder) => join(folder, 'mcp-sap-gui'))].map((home) =>
    join(home, 'policy.json'),
  );
}
