import type { Step } from '../../../sap/steps/schema.ts';

export interface Guide {
  title: string;
  /** What holds in SAP, whichever tools are used. They name no tool. */
  facts: string[];
  /** An example that saves nothing, and what to do next. */
  core?: { steps: Step[]; next: string };
  /** The way with the classic tools, in order. */
  classic: string[];
}

/** The caller's own words, under a caption. */
export type Given = [caption: string, text: string];

export function markdown({ title, facts, core, classic }: Guide, withCore: boolean, [caption, text]: Given): string {
  const example = core && withCore;
  return [
    `# ${title}`,
    text && `${caption}:\n\n${fenced(text)}`,
    facts.map((fact) => `- ${fact}`).join('\n'),
    example && '## In one call\n\nAn example for `sap_act`, with English labels and sample values:',
    example && `${fenced({ steps: core.steps })}\n\n${core.next}`,
    `## Step by step\n\n${classic.map((step, index) => `${index + 1}. ${step}`).join('\n')}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** JSON stays on one line, so nothing in it can close the fence and pass for part of the guide. */
function fenced(value: unknown): string {
  return `\`\`\`json\n${JSON.stringify(value)}\n\`\`\``;
}
