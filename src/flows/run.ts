import type { Driver } from '../sap/driver.ts';
import { sha256 } from '../work/sha256.ts';
import { StoredCovers } from './approvals.ts';
import { proposalFor } from './checks.ts';
import { documentsOf } from './documents.ts';
import { sentElsewhere } from './elsewhere.ts';
import { FlowError } from './errors.ts';
import { acceptedBy, digestOf, startOf } from './flow.ts';
import { Journal } from './journal.ts';
import { type Item, Ledger } from './ledger.ts';
import { Leftovers } from './leftovers.ts';
import { alone } from './lock.ts';
import { Plan } from './plan.ts';
import { leftOut, planText, when } from './plan-text.ts';
import type { Outcome, Request, Result, Surroundings } from './request.ts';
import { Runner } from './runner.ts';

const HELD =
  'Nothing was run, because rows that were sent before now have other values. Put the values back, have the user mark each as done or not done, or name a new batch to run every row again.';
const NOT_APPROVED =
  'Nobody can be asked, and no person has approved this plan: this flow, these rows and this batch, in this system. Nothing was done in SAP. Approve it at a terminal with "sapwright approve".';
const SESSION_TAKEN = 'Another flow is running in this SAP session. Wait for it to end, or choose another session.';

/** Runs a flow over rows. What keeps it from starting is thrown; whatever happens later is in the result. */
export async function runFlow(request: Request, surroundings: Surroundings): Promise<Result> {
  const { flow, data, mode } = request;
  if (!startOf(flow) && (data.file || data.rows.length > 1))
    throw new FlowError('To run for many rows, a flow must begin with a transaction step. Each row starts there.');
  return withLedger(request, surroundings, async (ledger, driver) => {
    const { binding, work, store } = surroundings;
    const plan = planOf(request, surroundings, ledger, driver);
    const setting = { environment: binding.services, work, plan, ledger, store, mode };
    const runner = new Runner(request, setting);
    const { system, client } = driver.session.identity ?? { system: '', client: '' };
    const needsApproval = request.unattended && mode !== 'check';
    const rows = ledger.that('pending').flatMap(({ document }) => document.lines).length;
    if (!needsApproval) ledger.repeats = await sentElsewhere(ledger, { system, client });
    if (ledger.that('changed').length > 0) runner.stop = { cause: 'held', text: HELD };
    else if (!needsApproval || plan.restore()) {
      if (request.unattended && startOf(flow)) await new Leftovers(setting, driver.session).takeOver(driver);
      await request.standing?.spend?.(rows);
    } else if (rows > 0) runner.stop = { cause: 'not approved', text: NOT_APPROVED };
    await runner.run(driver.session);
    // Whoever stops a run does not want a scheduler to finish it.
    if (work.signal.aborted && mode === 'run' && !request.unattended) plan.withdraw();

    const { outcomes, stop, first, notes } = runner;
    const proposal = mode === 'check' && first ? proposalFor(flow, first.item.document, first.context) : [];
    return {
      request,
      system,
      client,
      outcomes: ledger.items.map((item) => ({ ...(outcomes.get(item) ?? untouched(item)), document: item.document })),
      stop,
      notes: [...leftOut(request, ledger), ...notes, ...proposal],
    };
  });
}

/** Validates every row, and only then takes the session and the journal. */
export async function withLedger<T>(
  { flow, data, batch }: Pick<Request, 'flow' | 'data' | 'batch'>,
  { binding, work, store }: Surroundings,
  use: (ledger: Ledger, driver: Driver) => Promise<T>,
): Promise<T> {
  const documents = documentsOf(flow, data);
  return binding.drive(work, (driver) => {
    const { identity } = driver.session;
    if (!identity) throw new FlowError('Nobody is logged on in this SAP session.');
    const scope = { flow: flow.name, system: identity.system, client: identity.client, batch: batch?.trim() ?? '' };
    return Journal.hold(store.folderOf('journals', flow), scope, (journal) => {
      const ledger = new Ledger(flow, documents, journal, data.file !== undefined);
      ledger.secrets.learn(driver);
      // Two processes would type into each other's screens.
      return alone(
        store.fileOfSession(driver.session.target),
        () => new FlowError(SESSION_TAKEN),
        () => use(ledger, driver),
      );
    });
  });
}

function planOf(request: Request, { binding, work, store }: Surroundings, ledger: Ledger, driver: Driver): Plan {
  const { flow, data, batch = '', standing } = request;
  const { system = '', client = '', user = '' } = driver.session.identity ?? {};
  const place = { flow: flow.name, flow_sha256: digestOf(flow), system, client, user };
  // The same file gives other values under another notation or worksheet.
  const values = sha256(ledger.items.map(({ document }) => document.digest).join());
  const terms = { ...place, ...(standing ? { rows: 'any' } : { batch, file_sha256: data.file?.sha256, rows: values }) };
  const folder = store.folderOf('plans', flow);
  return new Plan(work, {
    describe: (covers) => planText(request, ledger, { system, client, user }, covers),
    acceptedWarnings: acceptedBy(flow),
    seen: new StoredCovers(folder, 'seen', place),
    approved: standing?.approved ?? new StoredCovers(folder, 'approved', terms),
    onApproved: (covers, { channel }) =>
      binding.services.audit.note({ event: 'plan', ...terms, count: ledger.that('pending').length, covers, channel }),
  });
}

function untouched({ standing, earlier, document }: Item): Outcome {
  if (standing === 'pending' || !earlier) return { status: 'not run', message: '' };
  const { message, document: number, changes, at } = earlier;
  if (standing === 'changed') {
    const sent = earlier.id.startsWith(document.key) ? 'It was sent' : `It looks like ${earlier.label}, which was sent`;
    return { status: 'changed', message: `${sent} ${when([earlier])} with other values. ${message}`, number, at };
  }
  return { status: standing === 'done' ? 'skipped' : 'check in SAP', message, number, changes, at };
}
