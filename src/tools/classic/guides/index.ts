import { z } from 'zod';
import { json, type Tool, tool } from '../../tool.ts';
import { markdown } from './guide.ts';
import { TRANSACTIONS } from './transactions.ts';
import { WORKFLOWS, type Workflow, workflowGuide } from './workflows.ts';

const workflow = tool({
  name: 'sap_get_workflow_guide',
  toolsets: ['classic'],
  description: 'Get the steps for F4 help, reading a whole table or opening an SPRO activity.',
  access: 'read',
  input: z.strictObject({ workflow: z.enum(Object.keys(WORKFLOWS) as Workflow[]), target: z.string() }),
  run: async ({ workflow, target }, { tools }) =>
    json({
      workflow,
      target_parameter: WORKFLOWS[workflow].parameter,
      target,
      guide: workflowGuide(workflow, target, hasCore(tools)),
    }),
});

const transaction = tool({
  name: 'sap_get_transaction_guide',
  toolsets: ['classic'],
  description: `Get a guide to ${TRANSACTIONS.map(({ code }) => code).join(', ')}.`,
  access: 'read',
  input: z.strictObject({ transaction: z.string(), task: z.string().default('') }),
  async run({ transaction, task }, { tools }) {
    const name = transaction.trim().toLowerCase();
    const guide = TRANSACTIONS.find(({ code, aliases }) => code.toLowerCase() === name || aliases.includes(name));
    if (!guide) {
      const choices = TRANSACTIONS.map(({ code, aliases }) => `${code} (${aliases.join(', ')})`).join('; ');
      return { text: `There is no guide to ${JSON.stringify(transaction)}. Choose from: ${choices}.`, isError: true };
    }
    return json({
      transaction: guide.code,
      task,
      mode: 'read-first',
      guide: markdown(guide, hasCore(tools), ['The task', task]),
    });
  },
});

export const GUIDES: Tool[] = [workflow, transaction];

function hasCore(tools: Tool[]): boolean {
  return tools.some(({ name }) => name === 'sap_act');
}
