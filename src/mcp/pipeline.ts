import type { Logger } from 'pino';
import { z } from 'zod';
import { FileError } from '../files/errors.ts';
import { explain } from '../sap/errors.ts';
import type { Client, Reply, Tool } from '../tools/tool.ts';
import { Held } from '../work/lock.ts';
import { Operation, type Work } from '../work/operation.ts';

const DEEPEST_ARGUMENTS = 40;

/** Every tool call goes through here: checked, run as an operation, logged, and answered even when it fails. */
export class Pipeline {
  private readonly tools: Map<string, Tool>;

  constructor(
    tools: Tool[],
    private readonly log: Logger,
    private readonly outputFolder: string,
  ) {
    this.tools = new Map(tools.map((tool) => [tool.name, tool]));
  }

  start(client: Client, name: string, args: unknown): Operation<Reply> {
    return new Operation(name, async (work) => {
      const started = performance.now();
      const reply = await this.run(client, work, name, args).catch((error) => this.failure(error, work));
      this.log.debug({ tool: name, ms: performance.now() - started, failed: reply.isError === true }, 'call');
      return reply;
    });
  }

  private async run(client: Client, work: Work, name: string, args: unknown): Promise<Reply> {
    const tool = this.tools.get(name);
    if (!tool) return refusal(`There is no tool ${name}. Tools: ${[...this.tools.keys()].join(', ')}.`);
    if (isDeeper(args, DEEPEST_ARGUMENTS))
      return refusal(`The arguments are nested more than ${DEEPEST_ARGUMENTS} levels deep.`);
    const parsed = tool.input.safeParse(args);
    if (parsed.success) return tool.run(parsed.data, { client, work, outputFolder: this.outputFolder });
    const problems = z.prettifyError(new z.ZodError(parsed.error.issues.slice(0, 10)));
    return refusal(
      `Nothing was done. ${name} takes: ${Object.keys(tool.input.shape).join(', ') || 'no arguments'}.\n${problems}`,
    );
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
    this.log.error({ err: error, tool: work.title }, 'unexpected failure');
    return refusal(
      `${work.title} failed: ${error instanceof Error ? error.message : String(error)}. Look at the screen before going on.`,
    );
  }
}

function refusal(text: string): Reply {
  return { text, isError: true };
}

function isDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeper(inner, levels - 1));
}
