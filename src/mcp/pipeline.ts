import type { Logger } from 'pino';
import { FileError } from '../files/errors.ts';
import { explain } from '../sap/errors.ts';
import { job } from '../tools/core/job.ts';
import { bar, type Client, type Context, type Reply, type Tool } from '../tools/tool.ts';
import type { AuditLog } from '../work/audit.ts';
import { Held } from '../work/lock.ts';
import { Operation, Stopped, type Work } from '../work/operation.ts';
import { checked, excessOf } from './arguments.ts';
import { errorKind, loggedArguments, recordAnswers } from './audited.ts';
import { brief, sendable } from './brevity.ts';
import type { Overseer } from './overseer.ts';

const LONGEST_CAUSE = 500;
/** The longest wait that a timer takes. */
const FOR_EVER_MS = 2 ** 31 - 1;

export interface PipelineSettings {
  log: Logger;
  audit: AuditLog;
  overseer: Overseer;
  outputFolder: string;
  homeFolder: string;
  simulator: Context['simulator'];
  /** A soft error is an error of the call too. */
  strictErrors: boolean;
  jobAfterMs: number;
}

/** Every tool call goes through here: checked, run as an operation, logged, and answered even when it fails. */
export class Pipeline {
  private readonly byName: Map<string, Tool>;

  constructor(
    private readonly tools: Tool[],
    readonly settings: PipelineSettings,
  ) {
    this.byName = new Map(tools.map((tool) => [tool.name, tool]));
  }

  start(client: Client, name: string, args: unknown): Operation<Reply> {
    const operation = new Operation<Reply>(name, async (work) => {
      const reply = sendable(await this.call(client, work, name, args));
      const { reason } = work.signal;
      if (reason instanceof Stopped && reply.isError) reply.text = `${reply.text}\n${reason.message}`;
      return reply.softError && this.settings.strictErrors ? { ...reply, isError: true } : reply;
    });
    // It only reports on other work, and after Stop it tells what had run.
    if (name !== job.name) this.settings.overseer.watch(operation, client);
    recordAnswers(operation, client.binding.services);
    return operation;
  }

  offers(name: string): boolean {
    return this.byName.has(name);
  }

  /** How long a request waits before its call becomes a job. The callers of other tools expect their own results. */
  patienceFor(name: string): number {
    return this.byName.get(name)?.toolsets.join() === 'core' ? this.settings.jobAfterMs : FOR_EVER_MS;
  }

  private async call(client: Client, work: Work, name: string, args: unknown): Promise<Reply> {
    const { log, audit } = this.settings;
    const [ts, started, identity] = [new Date(), performance.now(), client.binding.identity];
    let thrown: unknown;
    const excess = excessOf(args);
    const whole = excess
      ? refusal(`Nothing was done. ${excess}`)
      : await this.run(client, work, name, args).catch((error) => this.failure((thrown = error), work));
    const [ms, failed] = [performance.now() - started, whole.isError === true || whole.softError !== undefined];
    const reply = failed ? brief(whole) : whole;
    log.debug({ tool: name, ms, failed }, 'call');
    const cause = reply.softError ?? reply.cause ?? reply.text;
    if (failed && cause) client.binding.services.witness?.failed(name, cause, work);
    if (audit.isOn) {
      await audit.note({
        event: 'tool_call',
        ts,
        tool: name,
        args: excess ? undefined : loggedArguments(name, args, work.typed),
        status: failed ? 'error' : 'ok',
        duration_ms: Math.round(ms * 10) / 10,
        error: reply.isError ? errorKind(thrown) : undefined,
        error_msg: failed ? cause?.slice(0, LONGEST_CAUSE) : undefined,
        sap: client.binding.identity ?? identity,
      });
    }
    return reply;
  }

  private async run(client: Client, work: Work, name: string, args: unknown): Promise<Reply> {
    const tool = this.byName.get(name);
    if (!tool) return refusal(`There is no tool ${name}. The server's --tools flag decides which are offered.`);
    if (work.signal.aborted) return refusal('The call was cancelled.');
    const barred = bar(tool, client.rights);
    if (barred) return refusal(barred);
    const parsed = checked(tool.input, args);
    if ('problems' in parsed) {
      return refusal(
        `Nothing was done. ${name} takes: ${Object.keys(tool.input.shape).join(', ') || 'no arguments'}.\n${parsed.problems}`,
      );
    }
    const callTool = (name: string, args: unknown): Promise<Reply> => this.call(client, work, name, args);
    return tool.run(parsed.data, {
      client,
      work,
      callTool,
      tools: this.tools,
      outputFolder: this.settings.outputFolder,
      homeFolder: this.settings.homeFolder,
      simulator: this.settings.simulator,
    });
  }

  private failure(error: unknown, work: Work): Reply {
    if (error instanceof Held) {
      const { job, title, question } = error.by;
      const holder = job ? `${job} (${title}). Use sap_job to wait for it or cancel it` : title;
      return refusal(`The SAP session is held by ${holder}.${question ? " It is waiting for the user's answer." : ''}`);
    }
    if (error instanceof FileError) return refusal(error.message);
    const text = explain(error) ?? (work.signal.aborted ? 'The call was cancelled.' : undefined);
    if (text) return refusal(text);
    this.settings.log.error({ err: error, tool: work.title }, 'unexpected failure');
    return refusal(`${work.title} failed: ${error instanceof Error ? error.message : String(error)}`);
  }
}

function refusal(text: string): Reply {
  return { text, isError: true };
}
