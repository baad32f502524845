// Whether an order may run on this desktop, as far as that is known without SAP.
import { isSecret } from '../../../bridge/secrets.ts';
import { keyOf } from '../../files/sheet/header.ts';
import { quoted } from '../../files/sheet/model.ts';
import { type Data, dataOfRecords } from '../data.ts';
import { documentsOf } from '../documents.ts';
import { FlowError } from '../errors.ts';
import { digestOf, type Flow, startOf } from '../flow.ts';
import type { FlowStore } from '../store.ts';
import { usesOf } from '../template.ts';
import type { Desk, Grant } from './desk.ts';
import { type Board, Declined, job, type Order } from './protocol.ts';

export type Sender = Omit<Grant['agent'], 'name'>;

/** The grant that covers an order. */
export function grantFor(order: Order, sender: Sender, desk: Desk, store: FlowStore): { grant: Grant; flow: Flow } {
  const name = quoted(order.flow);
  const grant = desk.grants.find(({ flow }) => keyOf(flow) === keyOf(order.flow));
  if (!grant || (['api', 'tenant', 'id'] as const).some((part) => grant.agent[part] !== sender[part]))
    throw new Declined(`No person on this desktop has approved the flow ${name} for this agent.`);
  if (grant.system !== order.system) throw new Declined(`The flow ${name} is not approved for ${order.system}.`);
  if (hasExpired(grant)) throw new Declined(`The approval of the flow ${name} has expired.`);
  const flow = installed(store, grant.flow);
  if (digestOf(flow) !== grant.flow_sha256) throw new Declined(`The flow ${name} has changed since it was approved.`);
  return { grant, flow };
}

export function hasExpired({ expires }: Grant): boolean {
  return Date.now() >= Date.parse(expires);
}

export function installed(store: FlowStore, name: string): Flow {
  try {
    return store.load(name);
  } catch {
    throw new Declined(`The flow ${quoted(name)} is not installed on this desktop, or cannot be read.`);
  }
}

/** What a worker asks of any flow. */
export function checkFlow(flow: Flow): void {
  if (!startOf(flow)) throw new Declined('A flow for a worker must begin with a transaction step.');
  if (usesOf(flow.steps).some(({ column, target }) => isSecret(column) || isSecret(target)))
    throw new Declined('A flow for a worker takes no password, since Sapiom keeps its rows.');
}

/** Every row is validated. The problems quote only what the cloud has sent. */
export function dataOf(order: Order, flow: Flow): Data {
  checkFlow(flow);
  checkSplit(order, flow);
  try {
    const [records, numbers] = [order.rows.map(({ values }) => values), order.rows.map(({ row }) => row)];
    const data = dataOfRecords(flow, records, {}, numbers);
    documentsOf(flow, data);
    return data;
  } catch (error) {
    throw error instanceof FlowError ? new Declined(error.message) : error;
  }
}

/** Each desktop has its own journal, so a row, and every line of a document, must always come to the same one. */
function checkSplit({ desktops, key }: Order, flow: Flow): void {
  if (desktops.length === 1) return;
  const [first, ...others] = [flow.key, flow.group_by].filter((columns) => columns !== undefined);
  if (!first) throw new Declined('To be split among desktops, a flow needs a key or group_by.');
  const usable = first.filter((column) => others.every((list) => list.map(keyOf).includes(keyOf(column))));
  if (key.length === 0 || !key.every((column) => usable.map(keyOf).includes(keyOf(column))))
    throw new Declined(`The rows must be split by the flow's key: ${usable.map(quoted).join(', ') || 'it has none'}.`);
}

/** `others` are the agent's other runs, by id. One that shares the batch must have sent the same rows here. */
export function checkBatch(order: Order, worker: string, others: Map<string, Board>): void {
  const batchOf = ({ flow, system, batch }: Omit<Order, 'desktop' | 'rows'>): string =>
    JSON.stringify([keyOf(flow), system, batch]);
  const splitOf = ({ desktops, key }: Pick<Order, 'desktops' | 'key'>): string =>
    JSON.stringify([desktops, desktops.length > 1 && key.map(keyOf)]);
  for (const [id, board] of others) {
    const other = job.safeParse(board).data;
    const claimed = board.orders.filter(({ worker }) => worker !== undefined);
    if (!other || claimed.length === 0 || batchOf(other) !== batchOf(order)) continue;
    const isMoved = claimed.some((earlier) => earlier.desktop === order.desktop && earlier.worker !== worker);
    const how =
      splitOf(other) === splitOf(order) ? isMoved && 'on another computer of this name' : 'with another split';
    if (how) {
      throw new Declined(
        `Run ${id} worked on this batch ${how}, so rows could run twice. Send only the rows that are still open, as a new batch.`,
      );
    }
  }
}
