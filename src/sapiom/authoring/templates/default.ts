export function greeter(name: string): string {
  return `import { defineAgent, defineStep, goto, terminate } from "@sapiom/agent";
import { z } from "zod/v4";

const start = defineStep({
  name: "start",
  inputSchema: z.object({
    name: z.string().default("world").describe("The person to greet"),
  }),
  next: ["finish"],
  async run({ name }, ctx) {
    ctx.logger.info("Greeting", { name });
    return goto("finish", { greeting: \`Hello, \${name}\` });
  },
});

const finish = defineStep({
  name: "finish",
  terminal: true,
  async run() {
    return terminate({ done: true });
  },
});

export const agent = defineAgent({
  name: ${JSON.stringify(name)},
  entry: "start",
  steps: { start, finish },
});
`;
}
