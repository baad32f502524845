import { listingOf } from '../../src/tools/listing.ts';
import { parametersOf } from '../../src/tools/parameters.ts';
import type { Access, Tool } from '../../src/tools/tool.ts';
import { ALL_TOOLSETS, loadTools, type Toolset } from '../../src/tools/toolsets.ts';
import { code, GENERATED, page, prose, table } from './markdown.ts';

const TITLES: Record<Toolset, string> = {
  core: 'Core tools',
  classic: 'Classic tools',
  sapiom: 'Sapiom tools',
  code: 'Code mode',
};

const REFUSED: Record<Access, string> = {
  read: '',
  mixed: 'Not in the `exploration` profile.',
  write: 'Not in the `exploration` profile, or under `--read-only`.',
  unguarded: 'Not in the `exploration` or `analyst` profile, or under `--read-only`.',
};

export async function toolsPage(): Promise<string> {
  const tools = await loadTools(ALL_TOOLSETS);
  const index = ALL_TOOLSETS.map((toolset) => [
    TITLES[toolset],
    code(toolset === 'code' ? '--code-mode' : `--tools ${toolset}`),
    tools
      .filter(({ toolsets }) => toolsets.includes(toolset))
      .map(({ name }) => `[${code(name)}](#${name})`)
      .join(', '),
  ]);
  // A tool of several sets is described under the first.
  const sections = ALL_TOOLSETS.flatMap((toolset) => [
    `## ${TITLES[toolset]}`,
    ...tools.filter(({ toolsets }) => toolsets[0] === toolset).flatMap(section),
  ]);
  return page('# Tools', GENERATED, table(['Set', 'Flag', 'Tools'], index), ...sections);
}

function section(tool: Tool): string[] {
  const rows = parametersOf(listingOf(tool).definition.inputSchema).map(
    ({ name, type, required, fallback, description = '' }) => [
      code(name),
      code(type),
      required ? 'required' : fallback ? code(fallback) : 'none',
      prose(description, ' '),
    ],
  );
  return [
    `### ${tool.name}`,
    prose(tool.description),
    REFUSED[tool.access],
    table(['Parameter', 'Type', 'Default', 'Meaning'], rows),
  ];
}
