import MiniSearch from 'minisearch';
import { z } from 'zod';
import { listingOf } from '../listing.ts';
import { parametersOf } from '../parameters.ts';
import { type Context, type Tool, tool } from '../tool.ts';

const MOST_RESULTS = 50;
const USUAL_RESULTS = 10;

const detail = z.enum(['brief', 'detailed', 'full']).default('detailed');

export const search = tool({
  name: 'search',
  toolsets: ['code'],
  description: `Find tools to call from execute, best match first (${USUAL_RESULTS} unless limit says more). detail: brief is name and description, detailed adds parameters, full is JSON Schema.`,
  access: 'read',
  input: z.strictObject({
    query: z.string().max(1000),
    tags: z.array(z.string()).nullish(),
    detail,
    limit: z.int().positive().nullish(),
  }),
  async run({ query, tags, detail, limit }, context) {
    const tagged = callable(context).filter((tool) => !tags?.length || tagsOf(tool).some((tag) => tags.includes(tag)));
    const matches = query.trim() ? ranked(tagged, query) : tagged;
    if (matches.length === 0) return { text: 'No tool matches. The tags tool lists them all.' };
    const shown = matches.slice(0, Math.min(limit ?? USUAL_RESULTS, MOST_RESULTS));
    const count = `${shown.length} of ${matches.length} matching tools:\n\n`;
    return { text: (detail === 'full' ? '' : count) + describe(shown, detail) };
  },
});

export const getSchema = tool({
  name: 'get_schema',
  toolsets: ['code'],
  description: 'The parameters of the named tools. detail is as for search.',
  access: 'read',
  input: z.strictObject({ tools: z.array(z.string()).min(1).max(200), detail }),
  async run({ tools: names, detail }, context) {
    const found = callable(context).filter(({ name }) => names.includes(name));
    const missing = names.filter((name) => !found.some((tool) => tool.name === name));
    const parts = [
      found.length > 0 && describe(found, detail),
      missing.length > 0 && `Not found: ${missing.join(', ')}`,
    ];
    return { text: parts.filter(Boolean).join('\n\n') };
  },
});

export const tags = tool({
  name: 'tags',
  toolsets: ['code'],
  description: 'The tags that search filters by, with the number of tools under each, or in full the tools.',
  access: 'read',
  input: z.strictObject({ detail: z.enum(['brief', 'full']).default('brief') }),
  async run({ detail }, context) {
    const tools = callable(context);
    const lines = [...new Set(tools.flatMap(tagsOf))].sort().map((tag) => {
      const names = tools.filter((tool) => tagsOf(tool).includes(tag)).map(({ name }) => name);
      return `- ${tag} (${names.length} tools)${detail === 'full' ? `: ${names.join(', ')}` : ''}`;
    });
    return { text: lines.join('\n') };
  },
});

/** What the client would be listed without code mode. */
function callable({ tools, client }: Context): Tool[] {
  const explores = client.rights.profile === 'exploration';
  return tools.filter(({ toolsets, access }) => !toolsets.includes('code') && (access === 'read' || !explores));
}

function tagsOf({ toolsets, access }: Tool): string[] {
  return [...toolsets, access === 'read' ? 'read' : 'write'];
}

function ranked(tools: Tool[], query: string): Tool[] {
  const index = new MiniSearch({ fields: ['name', 'description', 'parameters'] });
  index.addAll(
    tools.map(({ name, description, input }, id) => ({
      id,
      name,
      description,
      parameters: Object.keys(input.shape).join(' '),
    })),
  );
  const hits = index.search(query, { boost: { name: 3 }, prefix: (term) => term.length > 2, fuzzy: 0.2 });
  const named = tools.filter(({ name }) => name === query.trim());
  return [...new Set([...named, ...hits.flatMap(({ id }) => tools[id] ?? [])])];
}

function describe(tools: Tool[], level: z.output<typeof detail>): string {
  if (level === 'brief')
    return tools.map(({ name, description }) => `- ${name}: ${description.split('\n')[0]}`).join('\n');
  const definitions = tools.map((tool) => listingOf(tool).definition);
  if (level === 'full') return JSON.stringify(definitions);
  const sections = definitions.map(({ name, description, inputSchema }) => {
    const lines = parametersOf(inputSchema).map(({ name, type, required, fallback, description }) => {
      const notes = [required && 'required', fallback && `default ${fallback}`, description].filter(Boolean);
      return `- ${name}: ${type}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}`;
    });
    return [`### ${name}`, description, ...lines].join('\n');
  });
  return sections.join('\n\n');
}
