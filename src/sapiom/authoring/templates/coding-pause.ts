export function codingPause(name: string): string {
  const slug = `${name}-work`
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    ?.join('-');
  return `import {
  type AgentExecutionContext,
  defineAgent,
  defineStep,
  fail,
  goto,
  pauseUntilSignal,
  terminate,
} from "@sapiom/agent";
import { CODING_RESULT_SIGNAL, type CodingResultPayload } from "@sapiom/tools";
import { z } from "zod/v4";

const SLUG = ${JSON.stringify(slug)};

// Only JSON passes from step to step, so each step makes its own handle.
function repositoryOf(ctx: AgentExecutionContext) {
  const cloneUrl = String(ctx.shared.get("cloneUrl"));
  return ctx.sapiom.repositories.attach(SLUG, cloneUrl);
}

const prepare = defineStep({
  name: "prepare",
  inputSchema: z.object({
    task: z
      .string()
      .default("Add a README that describes this repository.")
      .describe("The change to make"),
  }),
  next: ["kickoff"],
  async run({ task }, ctx) {
    const { repositories } = ctx.sapiom;
    const found = (await repositories.list()).find(({ slug }) => slug === SLUG);
    const { cloneUrl } = found ?? (await repositories.create(SLUG));
    ctx.shared.set("cloneUrl", cloneUrl);
    return goto("kickoff", { task });
  },
});

// The run sleeps, holding no process, until the coding model is done.
const kickoff = defineStep({
  name: "kickoff",
  pause: { signal: CODING_RESULT_SIGNAL, resumeStep: "finalize" },
  async run({ task }: { task: string }, ctx) {
    const launched = await ctx.sapiom.models.coding.launch({
      task,
      gitRepository: repositoryOf(ctx),
    });
    return pauseUntilSignal(launched, { resumeStep: "finalize" });
  },
});

// The signal's payload is this step's input.
const finalize = defineStep({
  name: "finalize",
  terminal: true,
  canFail: true,
  async run(coding: CodingResultPayload, ctx) {
    const { runId, status, summary, executionEnvironment: where } = coding;
    if (status !== "completed" || !coding.result?.success || !where) {
      const why = coding.error?.message ?? summary ?? status;
      return fail(\`The coding run failed: \${why}\`);
    }
    const { pushed, sha } = await repositoryOf(ctx).pushFromSandbox(
      ctx.sapiom.sandboxes.attach(where.id),
      { message: summary ?? "Apply the task" },
    );
    return terminate({ runId, pushed, sha, summary });
  },
});

export const agent = defineAgent({
  name: ${JSON.stringify(name)},
  entry: "prepare",
  steps: { prepare, kickoff, finalize },
});
`;
}
