import { listed, quoted } from '../files/sheet/model.ts';
import { approvedOnly } from '../sap/errors.ts';
import { FlowError } from './errors.ts';
import type { Item } from './ledger.ts';
import { count, lineText, when } from './plan-text.ts';
import type { MARKS, Request, Surroundings } from './request.ts';
import { withLedger } from './run.ts';

const MOST_MARKED = 50;

export interface Marking extends Pick<Request, 'flow' | 'data' | 'batch'> {
  /** As the sheet numbers them. Any row of a document names it. */
  rows: number[];
  as: (typeof MARKS)[number];
}

/** Settles rows that are uncertain or have changed. Only a person can, since it rests on what they saw in SAP. */
export function markRows(marking: Marking, surroundings: Surroundings): Promise<string> {
  const { flow, rows, as } = marking;
  return withLedger(marking, surroundings, async (ledger, { session, work }) => {
    const unsettled = [...ledger.that('uncertain'), ...ledger.that('changed')];
    const items = [...new Set(rows.map((row) => itemOf(row, unsettled)))];
    if (items.length > MOST_MARKED) throw new FlowError(`Mark ${MOST_MARKED} at a time, at most.`);
    const { system, client } = session.identity ?? {};
    const what = count(items.length, flow.group_by ? 'document' : 'row');
    const [state, effect] =
      as === 'done' ? ['done', 'No run will send it again.'] : ['NOT done', 'The next run will send it again.'];
    const message = [
      `Mark ${what} of the flow ${quoted(flow.name)} as ${state} in ${system}, client ${client}?`,
      `Say yes only if you have looked in SAP. ${effect}`,
      ...items.flatMap(describe),
    ].join('\n');
    const question = { point: 'mark', message, yes: `Yes, it is ${state}` };
    const { channel } = approvedOnly(await work.ask(question), question);

    for (const item of items) {
      const { document, changes } = item.earlier ?? {};
      const facts = as === 'done' ? ({ state: 'done', document, changes } as const) : ({ state: 'open' } as const);
      await ledger.write(item, { ...facts, marked: true, message: `A person marked it as ${state}.` });
    }
    const labels = items.map(({ document }) => document.label);
    const entry = { event: 'mark', flow: flow.name, system, client, batch: marking.batch, rows, as, channel };
    await surroundings.binding.services.audit.note(entry);
    return `Marked as ${state}: ${listed(labels, '; ')}. ${effect}`;
  });
}

function itemOf(row: number, unsettled: Item[]): Item {
  const item = unsettled.find(({ document }) => document.lines.some(({ number }) => number === row));
  if (item) return item;
  const labels = unsettled.map(({ document }) => document.label);
  throw new FlowError(`Row ${row} is neither uncertain nor changed. Those are: ${listed(labels, '; ') || 'none'}.`);
}

function describe({ document, earlier, standing }: Item): string[] {
  const sent = earlier
    ? `Sent ${when([earlier])}${standing === 'changed' ? ` with other values, as ${earlier.label}` : ''}`
    : '';
  return ['', listed(document.lines.map(lineText), '\n'), `${sent}: ${JSON.stringify(earlier?.message)}`];
}
