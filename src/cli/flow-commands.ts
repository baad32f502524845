import { type Command, InvalidArgumentError, Option } from 'commander';
import { DECIMAL_NOTATIONS, type DecimalNotation } from '../sap/values/decimal.ts';
import type { Flags } from './flags.ts';

/** Which SAP session a command works in. */
export interface SessionFlags {
  system?: string;
  session?: { connection: number; session: number };
  connect?: string;
}

export interface FlowFlags extends Flags, SessionFlags {
  data?: string;
  batch?: string;
  sheet?: string;
  hidden?: string;
  lastRow?: number;
  encoding?: string;
  separator?: string;
  sheetDecimal?: DecimalNotation;
  sheetDate?: string;
  check?: boolean;
  unattended?: boolean;
  parallel?: number;
  result?: string;
  evidence?: string;
  rows?: number[];
  as?: 'done' | 'not_done';
}

export function addFlowCommands(program: Command): void {
  const add = (name: 'run' | 'approve' | 'mark', description: string, own: Option[]): void => {
    const command = program.command(`${name} <flow>`).description(`${description}; takes the server's flags`);
    const batch = new Option('--batch <name>', 'a new name runs rows again that are already done');
    for (const option of [...sheetOptions(), batch, ...own, ...sessionOptions()]) command.addOption(option);
    command.action(async (flow: string) => {
      const commands = await import('./run.ts');
      process.exitCode = await commands[name](flow, command.optsWithGlobals<FlowFlags>());
    });
  };
  add('run', 'run a flow for each row of a sheet', [
    new Option('--check', 'stop each row before its first commit'),
    new Option('--unattended', 'never ask, and run only an approved plan (default: when there is no terminal)'),
    new Option('--parallel <sessions>', 'how many SAP sessions to work in').argParser(positive),
    new Option('--result <file>', 'the result workbook (default: a new name in the output folder)'),
    new Option('--evidence <file>', 'also record the run for an auditor, as .docx or .html'),
  ]);
  add('approve', 'show the plan at a terminal, and keep your yes for an unattended run', []);
  add('mark', 'settle rows that are to be checked in SAP', [
    new Option('--rows <numbers>', 'as the sheet numbers them, separated by commas')
      .argParser((text) => text.split(',').map(positive))
      .makeOptionMandatory(),
    new Option('--as <state>', 'what you found in SAP').choices(['done', 'not_done']).makeOptionMandatory(),
  ]);
}

export function sessionOptions(): Option[] {
  return [
    new Option('--system <system>', 'work in the open session of this system, such as DEV or DEV/100'),
    new Option('--session <connection,session>', 'work in the open session at these indexes')
      .argParser(indexes)
      .conflicts('system'),
    new Option('--connect <entry>', 'log on by this SAP Logon entry, and close it afterwards').conflicts([
      'system',
      'session',
    ]),
  ];
}

export function sheetOptions(): Option[] {
  return [
    new Option('--data <file>', 'an .xlsx or .csv file'),
    new Option('--sheet <name>', 'the worksheet, where there are several'),
    new Option('--hidden <rows>', 'what to do with hidden rows').choices(['include', 'skip']),
    new Option('--last-row <number>', 'the last row that counts').argParser(positive),
    new Option('--encoding <encoding>', 'of a CSV file (default: UTF-8)'),
    new Option('--separator <character>', 'of a CSV file'),
    new Option('--sheet-decimal <notation>', 'of amounts that the sheet holds as text').choices(DECIMAL_NOTATIONS),
    new Option('--sheet-date <format>', 'of dates that the sheet holds as text, such as DD/MM/YYYY'),
  ];
}

export function positive(text: string): number {
  if (!/^\s*[1-9]\d*\s*$/.test(text)) throw new InvalidArgumentError('Give a whole number, 1 or more.');
  return Number(text);
}

function indexes(text: string): SessionFlags['session'] {
  const [, connection, session] = /^(\d+),(\d+)$/.exec(text) ?? [];
  if (!connection) throw new InvalidArgumentError('Give two indexes, such as 0,1.');
  return { connection: Number(connection), session: Number(session) };
}
