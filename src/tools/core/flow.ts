import { z } from 'zod';
import { inputPath } from '../../files/output.ts';
import { type Data, dataOfFile, dataOfRecords, record, sheetSettings } from '../../flows/data.ts';
import { FlowError } from '../../flows/errors.ts';
import { columnNames, columnsOf, type Flow, keyColumnsOf } from '../../flows/flow.ts';
import { importNotes } from '../../flows/import/report.ts';
import { stepsOfTrail, withNames } from '../../flows/recorded.ts';
import { MARKS, MOST_SESSIONS, type Surroundings } from '../../flows/request.ts';
import { has, report, resultPath } from '../../flows/result.ts';
import { FlowStore } from '../../flows/store.ts';
import type { FlowStep } from '../../flows/template.ts';
import { type Context, describedAs, type Reply, tool } from '../tool.ts';

const object = z.looseObject({});

const input = z.strictObject({
  action: z.enum(['save', 'import', 'list', 'show', 'check', 'run', 'mark']),
  name: z.string().optional(),
  steps: z.array(object).optional(),
  key: describedAs(z.unknown(), columnNames).optional(),
  group_by: describedAs(z.unknown(), columnNames).optional(),
  values: describedAs(object, record).optional(),
  data: z.string().optional(),
  sheet: describedAs(
    z.unknown(),
    z.preprocess((sheet) => (typeof sheet === 'string' ? { name: sheet } : sheet), sheetSettings),
  ).optional(),
  batch: describedAs(z.string(), z.string().trim().max(200)).optional(),
  parallel: describedAs(z.number(), z.int().min(1).max(MOST_SESSIONS)).optional(),
  file: z.string().optional(),
  rows: describedAs(z.array(z.number()), z.array(z.int()).min(1)).optional(),
  as: z.enum(MARKS).optional(),
});
type Args = z.output<typeof input>;

const ROWS = ['data', 'values', 'sheet', 'batch'];
/** To pass over `rows` or `group_by` in a run would send other documents than were meant. */
const TAKES: Record<Args['action'], string[]> = {
  save: ['steps', 'key', 'group_by', 'values'],
  import: ['file', 'key', 'group_by', 'values', 'sheet'],
  list: [],
  show: [],
  check: [...ROWS, 'parallel', 'file'],
  run: [...ROWS, 'parallel', 'file'],
  mark: [...ROWS, 'rows', 'as'],
};

export const flow = tool({
  name: 'sap_flow',
  toolsets: ['core'],
  description: `Repeat sap_act steps for every row of a sheet, with one approval and never twice.
save: steps with "{{Column}}" as values (force a type: {"text"|"decimal"|"date"|"checkbox":"{{Column}}"}), or without steps what was just done (values {Column: value} picks what varies). key: the columns that identify a row. group_by: columns whose rows make one document, with {"each":[steps]} for its lines.
import: save a recorder .vbs file.
run: for each row of data (.xlsx, .csv), or once with values. A blank cell leaves the field alone, <clear> empties it. Done rows are skipped unless batch is new. parallel: sessions. sheet: {name,hidden,lastRow,encoding,separator,decimal,date}. file: the result workbook.
check: as run, stopping before each commit.
mark: the user settles "check in SAP" rows of data.`,
  access: 'mixed',
  input,
  async run(args, context) {
    const store = new FlowStore(context.homeFolder);
    const { action, name } = args;
    const taken = ['action', 'name', ...TAKES[action]];
    const [stray] = Object.entries(args).find(([name, value]) => value !== undefined && !taken.includes(name)) ?? [];
    if (stray) throw new FlowError(`${action} does not take ${stray}, only ${taken.slice(1).join(', ')}.`);
    if (action === 'list') return { text: store.names.map((name) => listLine(store, name)).join('\n') || 'No flows.' };
    if (!name) throw new FlowError(`${action} needs the name of the flow.`);
    if (action === 'save') return save(name, await stepsToSave(args, context), args, store);
    if (action === 'import') return importRecording(name, args, context, store);
    const flow = store.load(name);
    if (action === 'show') return { text: flowText(flow) };

    const surroundings: Surroundings = { binding: context.client.binding, work: context.work, store };
    const { batch, parallel, rows, as, file } = args;
    const data = await dataOf(flow, args, context);
    if (action === 'mark') {
      if (!as || (!rows && data.file)) throw new FlowError('mark needs rows, and as: "done" or "not_done".');
      const { markRows } = await import('../../flows/mark.ts');
      return { text: await markRows({ flow, data, batch, rows: rows ?? [1], as }, surroundings) };
    }
    const request = { flow, data, mode: action, batch, parallel };
    const path = data.file || file ? resultPath(request, context.outputFolder, file) : undefined;
    const { runFlow } = await import('../../flows/run.ts');
    const result = await runFlow(request, surroundings);
    const isError = result.stop !== undefined || !has(result, 'done', 'skipped', 'ready', 'no commit');
    return { text: await report(result, path), isError, cause: result.stop?.text ?? 'No row got through.' };
  },
});

async function stepsToSave({ steps, values }: Args, { client, work }: Context): Promise<FlowStep[]> {
  if (steps) return values ? withNames(steps, values) : steps;
  return client.binding.drive(work, async ({ session }) => stepsOfTrail(session.trail.done, values));
}

function save(name: string, steps: FlowStep[], { key, group_by }: Args, store: FlowStore): Reply {
  const { flow, replaced } = store.save({ name, key, group_by, steps });
  const isChecked = JSON.stringify(steps).includes('"expect"');
  const lines = [
    `Saved.${replaced ? ` The earlier flow of that name is now ${replaced}` : ''}`,
    flowText(flow),
    !isChecked && 'It has no expect step. check proposes one on the document number, company code and plant.',
  ];
  return { text: lines.filter(Boolean).join('\n') };
}

/** With a line missing, the steps could save something else than the script did, so they are only a draft. */
async function importRecording(name: string, args: Args, { outputFolder }: Context, store: FlowStore): Promise<Reply> {
  const { file, sheet, values } = args;
  if (!file) throw new FlowError('import needs file: the path of the script.');
  const { importFile } = await import('../../flows/import/index.ts');
  const imported = await importFile(inputPath(file, outputFolder), sheet?.encoding);
  const { steps, unread } = imported;
  const notes = importNotes(imported);
  if (steps.length > 0 && !unread.some(({ isGap }) => isGap))
    return { text: [save(name, values ? withNames(steps, values) : steps, args, store).text, ...notes].join('\n') };
  const cause = `Not saved: ${steps.length > 0 ? 'lines are missing. Complete these steps, and save them' : 'the script gives no step'}.`;
  const draft = steps.map((step, index) => `${index + 1}. ${JSON.stringify(step)}`);
  return { text: [cause, ...draft, ...notes].join('\n'), isError: true, cause };
}

async function dataOf(flow: Flow, { data, values, sheet }: Args, { outputFolder }: Context): Promise<Data> {
  const columns = columnsOf(flow);
  if (data && values) throw new FlowError('Give data or values, not both.');
  if (data) return dataOfFile(flow, inputPath(data, outputFolder), sheet);
  if (!values && columns.length > 0) throw new FlowError(`Give data, or values for: ${columns.join(', ')}.`);
  return dataOfRecords(flow, [values ?? {}], sheet);
}

function flowText(flow: Flow): string {
  const columns = columnsOf(flow);
  return [
    `Flow ${JSON.stringify(flow.name)}. ${flow.description ?? ''}`.trim(),
    columns.length > 0 && `Columns: ${columns.join(', ')}. Key: ${keyColumnsOf(flow).join(', ')}.`,
    flow.group_by && `One document for each ${flow.group_by.join(', ')}.`,
    ...flow.steps.map((step) => JSON.stringify(step)),
  ]
    .filter(Boolean)
    .join('\n');
}

function listLine(store: FlowStore, name: string): string {
  try {
    const flow = store.load(name);
    return `${flow.name}: ${flow.steps.length} steps; columns: ${columnsOf(flow).join(', ') || 'none'}`;
  } catch (error) {
    if (!(error instanceof FlowError)) throw error;
    return `${name}: ${error.message}`;
  }
}
