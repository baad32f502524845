import { z } from 'zod';
import { explain } from '../../sap/errors.ts';
import { type Report, runSteps, type StepResult } from '../../sap/steps/run.ts';
import { steps } from '../../sap/steps/schema.ts';
import { describedAs, tool } from '../tool.ts';
import { messageText, valueText } from './outline.ts';
import { ANSWER_BYTES, bytesOf } from './paging.ts';
import { screenUpdate } from './snapshot.ts';

const LEAST_SCREEN_BYTES = 1500;

export const act = tool({
  name: 'sap_act',
  toolsets: ['core'],
  description: `Run steps in SAP, in order, and get their results and the new screen. Put a whole task in one call. A target is a ref, label, technical name or ID. Steps:
{"transaction":"MM03"}
{"set":{target:value}} value: text, true/false, a dropdown's key or text; a number, {"decimal":"1.50"} or {"date":"2027-03-04"} is put into the user's notation; a select-option also takes [values], {"from","to"}, {"exclude":[…]}, or [] to clear it
{"variant":"NAME"}
{"key":"Enter"} also F8, Shift+F4, Back, Save, Cancel; {"key":"F4","on":target} for a field's value help
{"click":target} button, tab, link, grid toolbar button, or menu path "Goto > Header"
{"row":{"where":{column:value},"set":{column:value},"select":true|"only","open":column,"nth":n,"table":target}} the one matching row, wherever it is
{"append":{"rows":[{column:value}],"table":target}}
{"node":"A > B"} opens a tree node
{"read":[target]}
{"expect":{transaction,title,message,popup,present:target,values:{target:value}}} any of these
{"if":{as expect},"then":[steps],"else":[steps]}
It stops at an error, an unexpected popup, or a warning; "accept":["M3 305"] on a step confirms those warnings with Enter. The user is asked before anything is saved; never work around a refusal.`,
  access: 'mixed',
  input: z.strictObject({ steps: describedAs(z.array(z.looseObject({})), steps) }),
  run: ({ steps }, { client, work }) =>
    client.binding.drive(work, async (driver) => {
      const report = await runSteps(driver, steps);
      const lines = reportLines(report, steps.length);
      const room = Math.max(ANSWER_BYTES - bytesOf(lines), LEAST_SCREEN_BYTES);
      // Steps that have run must be reported, whatever becomes of the screen.
      const screen = driver.canShow
        ? await screenUpdate(driver, client, room).catch((error) => [explain(error) ?? 'The screen could not be read.'])
        : [];
      return {
        text: [...lines, ...(screen.length > 0 ? ['', ...screen] : [])].join('\n'),
        isError: report.failure !== undefined,
        cause: report.failure,
      };
    }),
});

function reportLines({ results, failure }: Report, total: number): string[] {
  const lines = results.map(resultLine);
  if (!failure) return lines;
  const number = results.at(-1)?.number ?? '1';
  const rest = Number.parseInt(number, 10) < total || number.includes('.') ? ' No later step ran.' : '';
  return [...lines.slice(0, -1), `Stopped at step ${lines.at(-1)}`, failure + rest];
}

function resultLine({ number, verb, subject, values, messages, popup }: StepResult): string {
  // What was typed is known to the caller, and what was read is asked for.
  const shown = verb === 'read' ? JSON.stringify : valueText;
  const pairs = Object.entries(values).map(([target, value]) => `${target} = ${shown(value)}`);
  const outcomes = [...messages.map(messageText), ...(popup === undefined ? [] : [`popup ${JSON.stringify(popup)}`])];
  return [`${number}. ${verb}`, subject, pairs.join(', '), outcomes.length > 0 && `→ ${outcomes.join('; ')}`]
    .filter(Boolean)
    .join(' ');
}
