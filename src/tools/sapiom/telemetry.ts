import { Telemetry } from '../../sapiom/account/telemetry.ts';
import { recordOf } from '../../sapiom/json.ts';
import type { Tool } from '../tool.ts';

/** The same tools, of which the Sapiom ones are counted. Arguments and results never reach the counter. */
export function counted(tools: Tool[]): { tools: Tool[]; flush(): Promise<void> } {
  const telemetry = new Telemetry();
  const count = (tool: Tool): Tool => ({
    ...tool,
    async run(args, context) {
      const started = performance.now();
      const reply = await tool.run(args, context);
      const { code } = recordOf(recordOf(reply.data).error);
      telemetry.record({
        tool: tool.name,
        duration_ms: Math.round(performance.now() - started),
        ok: !reply.isError,
        ...(reply.isError && { error_class: typeof code === 'string' ? code : 'tool_error' }),
      });
      return reply;
    },
  });
  return {
    tools: tools.map((tool) => (tool.name.startsWith('sapiom_') ? count(tool) : tool)),
    flush: () => telemetry.flush(),
  };
}
