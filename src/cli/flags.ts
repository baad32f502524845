import { Command, InvalidArgumentError, Option } from 'commander';
import { policyCode } from '../guard/command.ts';
import type { Preset } from '../guard/policy-file.ts';
import { PRESETS } from '../guard/presets.ts';
import { POINTS, type Point, PROFILES, type Profile } from '../guard/rights.ts';
import { DATE_FORMATS, type DateFormat } from '../sap/values/date.ts';
import { DECIMAL_NOTATIONS, type DecimalNotation } from '../sap/values/decimal.ts';
import { TOOLSETS, type Toolset } from '../tools/toolsets.ts';

const IS_ON = /^\s*(1|true|yes|on)\s*$/i;
const SITES = ['table', 'popup', 'list', 'elements', 'subscreens'];

export interface DemoFlags {
  demoOption?: Record<string, string>;
  demoLog?: string;
  demoScene?: string;
}

interface HttpFlags {
  transport: 'stdio' | 'http';
  host: string;
  port: number;
  allowedHost?: string[];
  allowedOrigin?: string[];
  auth: boolean;
  idleTimeout: number;
}

export interface Flags extends DemoFlags, HttpFlags {
  tools: Toolset[];
  codeMode?: boolean;
  readOnly?: boolean;
  profile: Profile;
  confirm?: Point[];
  policyPreset?: Preset;
  policyFile?: string;
  /** `true` is the flag without values. */
  allowedTransactions?: string[] | true;
  auditLog?: string;
  disableObjectTree?: string[];
  traceFile?: string;
  strictErrors?: boolean;
  detachOnExit?: boolean;
  /** Unset, it opens when it is needed. */
  console?: boolean;
  demo?: boolean;
  bridge: 'sidecar' | 'in-process';
  bridgeCommand?: string;
  bridgeTimeout?: number;
  record?: string;
  replay?: string;
  decimalNotation?: DecimalNotation;
  dateFormat?: DateFormat;
  outputDir?: string;
  jobAfter: number;
  telemetry?: boolean;
  debug?: boolean;
}

export function withServerFlags(command: Command): Command {
  const flag = (flags: string, description: string): Option => new Option(flags, description);
  const demoFlag = (flags: string, description: string): Option => flag(flags, description).implies({ demo: true });
  const options = [
    flag('--tools <sets>', 'the toolsets to offer, separated by commas').argParser(toolsets).default(TOOLSETS),
    flag('--code-mode', 'list four tools that find the others and call them from a script'),
    flag('--read-only', 'read screens and do nothing else'),
    flag('--profile <profile>', 'the most that a client may do').choices(PROFILES).default('full'),
    flag('--confirm <points...>', 'ask about these too').choices(POINTS),
    flag('--policy-preset <preset>', 'the transactions to block').choices(Object.keys(PRESETS)),
    flag('--policy-file <file>', 'a JSON policy').env('MCP_SAP_GUI_POLICY_FILE'),
    flag('--allowed-transactions [codes...]', 'allow no others').argParser(transactions),
    flag('--audit-log <file>', 'append every call, answer and commit to a file'),
    flag('--strict-errors', "mark a classic tool's failed result as an error of the call").default(
      IS_ON.test(process.env.MCP_SAP_GUI_STRICT_ERRORS ?? '') || undefined,
    ),
    flag('--console', 'open the console page at the start, not only when an approval needs it'),
    flag('--no-console', 'never open the console page'),
    flag('--detach-on-exit', 'close no SAP session when the server ends'),
    flag('--decimal-notation <notation>', "the SAP user's decimal notation").choices(DECIMAL_NOTATIONS),
    flag('--date-format <format>', "the SAP user's date format").choices(DATE_FORMATS),
    flag('--output-dir <folder>', 'where files with a relative name go (default: Documents/Sapwright)'),
    flag('--job-after <seconds>', 'when a call returns a job id and goes on').argParser(seconds).default(45),
    flag('--transport <transport>', 'how clients reach the server').choices(['stdio', 'http']).default('stdio'),
    flag('--host <address>', 'the address that HTTP listens on').argParser(filled).default('127.0.0.1'),
    flag('--port <number>', 'the port that HTTP listens on; 0 takes a free one').argParser(port).default(8000),
    flag('--allowed-host <host>', 'another name that HTTP answers to; repeatable').argParser(repeated),
    flag('--allowed-origin <origin>', 'another origin whose pages may call; repeatable').argParser(repeated),
    flag('--no-auth', 'serve HTTP without a bearer token, on loopback only'),
    flag('--idle-timeout <seconds>', 'when an idle HTTP client is released').argParser(seconds).default(1800),
    flag('--demo', 'use the simulator in place of SAP GUI').conflicts(['bridge', 'bridgeCommand', 'replay']),
    demoFlag('--demo-option <key=value>', 'a switch of the simulator; repeatable').argParser(keyValue),
    demoFlag('--demo-log <file>', 'append what the simulator saw to a file'),
    demoFlag('--demo-scene <file>', 'show a fixed screen from a file'),
    flag('--bridge <bridge>', 'where the calls into SAP GUI are made')
      .choices(['sidecar', 'in-process'])
      .default('sidecar')
      .conflicts(['bridgeCommand', 'replay']),
    flag('--bridge-command <command>', 'start the sidecar with this command').conflicts('replay'),
    flag(
      '--bridge-timeout <seconds>',
      'how long SAP GUI may take to answer while it is not busy (default: 30)',
    ).argParser(seconds),
    flag('--record <file>', 'write the traffic with SAP GUI to a new file, passwords masked'),
    flag('--replay <file>', 'answer from a recording in place of SAP GUI'),
    flag('--disable-object-tree <sites>', 'with "all", read screens element by element')
      .env('MCP_SAP_GUI_DISABLE_OBJECT_TREE')
      .argParser(sites),
    flag('--trace-file <file>', 'append a line before and after each read of a screen').env('MCP_SAP_GUI_TRACE_FILE'),
    flag('--telemetry', 'tell Sapiom the name, duration and outcome of each call of a Sapiom tool'),
    flag('--debug', 'log each call to stderr'),
  ];
  for (const option of options) command.addOption(option);
  return command;
}

export function enabledToolsets({ tools, codeMode }: Flags): Toolset[] {
  return codeMode ? ['code', ...tools] : tools;
}

function toolsets(text: string): Toolset[] {
  const names = text.split(',').map((name) => name.trim());
  const chosen = TOOLSETS.filter((toolset) => names.includes(toolset));
  if (chosen.length < new Set(names).size) throw new InvalidArgumentError(`Choose from ${TOOLSETS.join(', ')}.`);
  return chosen;
}

function transactions(text: string, earlier?: string[] | true): string[] {
  const code = policyCode(text);
  if (!code || /[*?,]/.test(code)) throw new InvalidArgumentError('Give exact codes, separated by spaces.');
  return [...(Array.isArray(earlier) ? earlier : []), code];
}

function sites(text: string): string[] {
  if (/^\s*(0|false|no|off)?\s*$/i.test(text)) return [];
  const names = text.split(',').map((name) => name.trim().toLowerCase());
  if (IS_ON.test(text) || names.includes('all')) return SITES;
  if (names.every((name) => SITES.includes(name))) return names;
  throw new InvalidArgumentError(`Give all, or some of ${SITES.join(', ')}.`);
}

function keyValue(text: string, earlier?: Record<string, string>): Record<string, string> {
  const [, key, value = ''] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (!key) throw new InvalidArgumentError('Give it as key=value.');
  return { ...earlier, [key]: value };
}

function filled(text: string): string {
  if (!text.trim()) throw new InvalidArgumentError('It is empty.');
  return text.trim();
}

function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, filled(text)];
}

function port(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('Give a number from 0 to 65535.');
  return Number(text);
}

function seconds(text: string): number {
  if (!(Number(text) > 0 && Number(text) <= 86_400))
    throw new InvalidArgumentError('Give a number of seconds, up to 86400.');
  return Number(text);
}
