import { report } from '../flows/result.ts';
import { hasExpired, type Sender } from '../flows/worker/admit.ts';
import { approveForWorker, sharedText } from '../flows/worker/approve.ts';
import { Desk } from '../flows/worker/desk.ts';
import { accountIfSignedIn } from '../sapiom/account/environment.ts';
import { Api } from '../sapiom/api.ts';
import { findDefinition } from '../sapiom/cloud/link.ts';
import { homeFolder } from './home.ts';
import { inSap, load, refuse } from './run.ts';
import { hasTerminal, printable } from './terminal.ts';
import type { ApprovalFlags, WorkerFlags } from './worker-commands.ts';

const HOUR_MS = 3_600_000;

export async function approve(name: string, flags: ApprovalFlags): Promise<number> {
  if (!hasTerminal()) return refuse('A flow is approved by a person at a terminal, and this is none.');
  const desk = new Desk(homeFolder(), flags.name);
  const sample = await load(name, flags);
  const api = signedIn(new AbortController().signal);
  const agent = await findDefinition(api, flags.agent);
  if (!agent) throw new Error(`There is no agent ${JSON.stringify(flags.agent)} in this organization. Link it first.`);
  const limits = {
    agent: { ...senderOf(api, agent.id), name: agent.name },
    rows: flags.maxRows,
    expires: new Date(Date.now() + flags.hours * HOUR_MS).toISOString(),
    share: [...new Set(flags.share)],
  };
  const { isApproved, result } = await inSap('sapwright worker approve', flags, true, (surroundings) =>
    approveForWorker(desk, { ...sample, limits }, surroundings),
  );
  if (!isApproved) return refuse(printable(`${await report(result)}\nNothing was approved.`));
  console.log(`Approved. Nothing was committed. Start it with "sapwright worker --name ${desk.name}".`);
  return 0;
}

export function list({ name }: WorkerFlags): void {
  const desk = new Desk(homeFolder(), name);
  const lines = desk.grants.map((grant) => {
    const { flow, system, user, agent, rows, expires, share } = grant;
    const until = `${hasExpired(grant) ? 'EXPIRED at' : 'until'} ${expires.slice(0, 16).replace('T', ' ')} UTC`;
    return `${flow}: in ${system} as ${user}, for the agent ${agent.name}, ${desk.rowsLeft(grant)} of ${rows} rows left, ${until}. Sends ${sharedText(share)}.`;
  });
  console.log(printable(lines.join('\n') || `Nothing is approved for ${name}. See "sapwright worker approve --help".`));
}

export function revoke(flow: string, { name }: WorkerFlags): void {
  if (!new Desk(homeFolder(), name).revoke(flow)) throw new Error(`That flow is not approved for ${name}.`);
  console.log('The approval is withdrawn.');
}

export function signedIn(signal: AbortSignal): Api {
  const account = accountIfSignedIn();
  if (account) return new Api(signal, account);
  throw new Error('Not signed in to Sapiom. Have an assistant on this computer call sapiom_authenticate.');
}

export function senderOf({ account }: Api, definitionId: string): Sender {
  return { api: account.apiURL, tenant: account.credentials.tenantId ?? '', id: definitionId };
}
