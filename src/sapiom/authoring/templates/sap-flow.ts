export function sapFlow(name: string): string {
  return `// Splits rows among SAP desktops that each run "sapwright worker", and gathers their results.
import { createHash } from "node:crypto";
import {
  type AgentExecutionContext,
  defineAgent,
  defineStep,
  fail,
  pauseUntilSignal,
  terminate,
} from "@sapiom/agent";
import { z } from "zod/v4";

// Workers look for runs that wait for this signal, and read their orders from ctx.shared.
const SIGNAL = "sapwright.worker";
const BOARD = "sapwright";
// ctx.shared holds 256 KiB. The rest is for results.
const MOST_BYTES = 150_000;
const THROUGH = ["done", "skipped", "no commit"];

const cell = z.union([
  z.string(),
  z.number(),
  z.boolean(),
  z.null(),
  z.object({ decimal: z.string() }),
  z.object({ date: z.string() }),
]);
type Values = Record<string, z.infer<typeof cell>>;

const result = z.object({
  problem: z.string().optional(),
  rows: z.array(
    z.object({
      row: z.number(),
      status: z.string(),
      document: z.string().optional(),
      message: z.string().optional(),
      read: z.record(z.string(), z.unknown()).optional(),
    }),
  ),
});

interface Order {
  desktop: string;
  /** Dropped once the result is in. */
  rows?: { row: number; values: Values }[];
  /** The worker that claimed it first. No other runs it. */
  worker?: string;
  result?: z.infer<typeof result>;
}

interface Board {
  version: 1;
  flow: string;
  system: string;
  batch: string;
  key: string[];
  desktops: string[];
  hours: number;
  count: number;
  orders: Order[];
  /** Messages and values were left out to make the results fit. */
  shortened?: true;
}

const columnName = (name: string) => name.normalize("NFKC").trim().toLowerCase();

// Each desktop has its own journal, so a key must always go to the same one,
// however it is spelt: mat-1 or MAT-1, 0042 or 42. Do not change this within a batch.
function spellingFree(value: Values[string]) {
  const text = typeof value === "object" ? Object.values(value ?? {}).join() : String(value);
  return text.toUpperCase().replace(/[^\\p{L}1-9]/gu, "");
}

function desktopOf(key: Values[string][], desktops: string[]) {
  const hash = createHash("sha256").update(key.map(spellingFree).join()).digest();
  return desktops[hash.readUInt32BE() % desktops.length];
}

function wait(ctx: AgentExecutionContext, { hours }: Board) {
  return pauseUntilSignal({
    signal: SIGNAL,
    correlationId: ctx.executionId,
    resumeStep: "collect",
    timeoutMs: hours * 3_600_000,
  });
}

const split = defineStep({
  name: "split",
  inputSchema: z.object({
    flow: z.string().min(1).describe("A flow that is approved on each desktop"),
    system: z.string().regex(/^\\w{3}\\/\\d{3}$/).describe("System and client, as PRD/100"),
    batch: z.string().min(1).describe("Within a batch, no row runs twice"),
    desktops: z.array(z.string().regex(/^[a-z0-9][a-z0-9_-]{0,39}$/)).min(1).max(50),
    key: z.array(z.string()).default([]).describe("The flow's key columns"),
    rows: z.array(z.record(z.string(), cell)).min(1).max(1000),
    hours: z.number().int().min(1).max(500).default(24).describe("How long to wait for a worker"),
  }),
  pause: { signal: SIGNAL, resumeStep: "collect" },
  canFail: true,
  async run({ flow, system, batch, hours, rows, ...input }, ctx) {
    const desktops = [...new Set(input.desktops)].sort();
    const key = [...new Set(input.key.map(columnName))].sort();
    if (desktops.length > 1 && key.length === 0) {
      return fail("Give key, the columns by which rows are split among desktops.");
    }
    const addressed = [];
    for (const [index, values] of rows.entries()) {
      const cells = new Map(Object.entries(values).map(([name, value]) => [columnName(name), value]));
      const missing = key.find((column) => String(cells.get(column) ?? "").trim() === "");
      if (missing !== undefined) return fail(\`Row \${index + 1} has no \${missing}. Nothing was sent.\`);
      const to = desktopOf(key.map((column) => cells.get(column) ?? null), desktops);
      addressed.push({ to, row: { row: index + 1, values } });
    }
    const orders: Order[] = [];
    for (const desktop of desktops) {
      const own = addressed.filter(({ to }) => to === desktop).map(({ row }) => row);
      if (own.length > 0) orders.push({ desktop, rows: own });
    }
    if (Buffer.byteLength(JSON.stringify(orders)) > MOST_BYTES) {
      return fail(\`The rows pass \${MOST_BYTES} bytes. Send them in several runs. Nothing was sent.\`);
    }
    const job = { flow, system: system.toUpperCase(), batch, key, desktops, hours };
    const board: Board = { version: 1, ...job, count: rows.length, orders };
    ctx.shared.set(BOARD, board);
    return wait(ctx, board);
  },
});

const report = z.object({ desktop: z.string(), worker: z.string(), result: result.optional() });

// Each signal is a worker's claim or its result. They come in any order, and may come twice.
const collect = defineStep({
  name: "collect",
  pause: { signal: SIGNAL, resumeStep: "collect" },
  terminal: true,
  canFail: true,
  async run(payload: unknown, ctx) {
    const board = structuredClone(ctx.shared.get(BOARD)) as Board;
    const said = report.safeParse(payload).data;
    const order = board.orders.find(({ desktop }) => desktop === said?.desktop);
    if (said && order && !order.result && (order.worker ?? said.worker) === said.worker) {
      if (said.result) Object.assign(order, { result: said.result, rows: undefined });
      else order.worker = said.worker;
    }
    if (board.orders.some(({ result }) => !result)) {
      keep(ctx, board);
      return wait(ctx, board);
    }

    const rows = board.orders
      .flatMap(({ desktop, result }) => result?.rows.map((row) => ({ ...row, desktop })) ?? [])
      .sort((a, b) => a.row - b.row);
    const problems = board.orders.flatMap(({ desktop, result }) =>
      result?.problem ? [\`\${desktop}: \${result.problem}\`] : [],
    );
    const tally: Record<string, number> = {};
    for (const { status } of rows) tally[status] = (tally[status] ?? 0) + 1;
    const output = { tally, problems, shortened: board.shortened, rows };
    const open = board.count - rows.filter(({ status }) => THROUGH.includes(status)).length;
    keep(ctx, board);
    if (open === 0) return terminate(output);
    return fail([\`\${open} of \${board.count} rows are not through.\`, ...problems].join(" "), { output });
  },
});

/** Every row's status is kept, whatever else has to go. */
function keep(ctx: AgentExecutionContext, board: Board) {
  if (Buffer.byteLength(JSON.stringify(board)) > 250_000) {
    board.shortened = true;
    for (const { result } of board.orders) {
      if (!result) continue;
      result.problem = result.problem?.slice(0, 300);
      result.rows = result.rows.map(({ row, status, document }) => ({ row, status, document }));
    }
  }
  ctx.shared.set(BOARD, board);
}

export const agent = defineAgent({
  name: ${JSON.stringify(name)},
  description: "Runs a Sapwright flow for each row, on several SAP desktops",
  entry: "split",
  steps: { split, collect },
});
`;
}
