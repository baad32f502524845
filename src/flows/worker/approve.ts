// The rows arrive later, so the person approves who may send them, how many, for how long, and what goes back.
import { randomUUID } from 'node:crypto';
import { quoted } from '../../files/sheet/model.ts';
import type { Driver } from '../../sap/driver.ts';
import type { Work } from '../../work/operation.ts';
import { type Cover, pointCover } from '../covers.ts';
import type { Data } from '../data.ts';
import { FlowError } from '../errors.ts';
import { columnsOf, digestOf, type Flow } from '../flow.ts';
import { count, when } from '../plan-text.ts';
import type { Result, Standing, Surroundings } from '../request.ts';
import { has } from '../result.ts';
import { runFlow } from '../run.ts';
import { within } from '../within.ts';
import { checkFlow } from './admit.ts';
import type { Desk, Grant } from './desk.ts';

const SAMPLE_BATCH = '(sample)';

export type Limits = Pick<Grant, 'agent' | 'rows' | 'expires' | 'share'>;

/** Takes a sample row up to its first commit, and asks there. Nothing is committed. */
export async function approveForWorker(
  desk: Desk,
  { flow, data, limits }: { flow: Flow; data: Data; limits: Limits },
  surroundings: Surroundings,
): Promise<{ isApproved: boolean; result: Result }> {
  checkFlow(flow);
  const { binding, work } = surroundings;
  const { system, user } = await binding.drive(work, async (driver) => placeOf(driver));
  const grant = { id: randomUUID(), flow: flow.name, flow_sha256: digestOf(flow), system, user, ...limits };
  const standing: Standing = {
    terms: [`Worker: ${desk.name}`, ...termsOf(flow, limits)],
    approved: {
      read: () => undefined,
      write: (covers) => desk.allow({ ...grant, covers }),
      remove: () => desk.revoke(flow.name),
    },
  };

  const points = new Map<string, Cover>();
  const noting = within(work, (question) => {
    if (!question.commit) points.set(question.point, pointCover(question.point));
    return work.ask(question);
  });
  // In a batch of its own, so that no sample is skipped as done.
  const request = { flow, data, mode: 'approve', standing } as const;
  const result = await runFlow({ ...request, batch: SAMPLE_BATCH }, { ...surroundings, work: noting });
  if (!result.stop && !has(result, 'ready') && has(result, 'no commit'))
    await askWithoutCommit(work, grant, standing, [...points.values()]);

  const given = desk.grant(flow.name);
  const isApproved = given?.id === grant.id;
  if (isApproved) await binding.services.audit.note({ event: 'worker_approval', worker: desk.name, ...grant });
  return { isApproved, result };
}

export function placeOf({ session: { identity } }: Driver): Pick<Grant, 'system' | 'user'> {
  if (!identity) throw new FlowError('Nobody is logged on in this SAP session.');
  return { system: `${identity.system}/${identity.client}`, user: identity.user };
}

export function sharedText(share: Grant['share']): string {
  const more = { messages: "SAP's messages", values: 'the values that read steps find' };
  return ["each row's status and document number", ...share.map((kind) => more[kind])].join('; ');
}

function termsOf(flow: Flow, { agent, rows, expires, share }: Limits): string[] {
  return [
    `Rows come from the Sapiom agent ${quoted(agent.name)}. Whoever can run or deploy it chooses their values, and nobody here sees them first.`,
    `They choose: ${columnsOf(flow).map(quoted).join(', ') || 'only when it runs'}`,
    `At most ${count(rows, 'row')} in all. It expires ${when([{ at: expires }])}.`,
    `Sent to Sapiom: ${sharedText(share)}. Masked values stay masked.`,
  ];
}

/** A flow that only reads meets no question of the guard's, and still works under the person's name. */
async function askWithoutCommit(
  work: Work,
  { flow, flow_sha256, system, user }: Omit<Grant, 'covers'>,
  { terms, approved }: Standing,
  covers: Cover[],
): Promise<void> {
  const message = [
    `Allow unattended runs of the flow ${quoted(flow)} for ANY rows that it is sent in ${system}, as ${user}?`,
    `Flow: SHA-256 ${flow_sha256.slice(0, 16)}`,
    ...terms,
    ...covers.map(({ words }) => `It covers: ${words}`),
    'The sample took no commit. A row that meets one is stopped.',
  ].join('\n');
  const { answer, channel } = await work.ask({ point: 'plan', message, yes: 'Yes, approve the plan' });
  if (answer === 'approved') approved.write(covers);
  else if (answer === 'declined' && channel) approved.remove();
}
