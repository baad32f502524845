import { readFileSync } from 'node:fs';
import { z } from 'zod';

const scalar = z.union([z.string(), z.number(), z.boolean()]);

export interface SceneNode {
  properties: Record<string, z.infer<typeof scalar>> & { Id: string };
  children?: SceneNode[];
}

const node: z.ZodType<SceneNode> = z.lazy(() =>
  z.object({ properties: z.object({ Id: z.string() }).catchall(scalar), children: z.array(node).optional() }),
);
const tree = z.object({ children: z.array(node).min(1) });

const item = z.strictObject({ code: z.string(), text: z.string(), icon: z.string().optional() });

const grid = z.strictObject({
  title: z.string().default(''),
  columns: z.array(
    z.strictObject({
      name: z.string(),
      title: z.string().default(''),
      type: z.string().default('string'),
      length: z.number().default(255),
      cell: z.enum(['CheckBox', 'Button']).optional(),
      hotspot: z.boolean().optional(),
      editable: z.boolean().optional(),
      key: z.boolean().optional(),
      filtered: z.boolean().optional(),
      totalled: z.boolean().optional(),
    }),
  ),
  rows: z.array(z.array(z.string())),
  totalLevels: z.record(z.string(), z.number()).default({}),
  visibleRows: z.int().positive().default(20),
  loadedRows: z.int().optional(),
  closedRows: z.array(z.int()).default([]),
  raisingRows: z.array(z.int()).default([]),
  selectedRows: z.array(z.int()).default([]),
  toolbar: z.array(item).default([]),
  contextMenu: z.array(item).default([]),
});
export type SceneGrid = z.infer<typeof grid>;

const scene = z.strictObject({
  transaction: z.string().default('SCENE'),
  program: z.string().default(''),
  screen: z.int().default(0),
  language: z.enum(['EN', 'DE', 'JA']).optional(),
  tree,
  grids: z.record(z.string(), grid).default({}),
  entries: z.record(z.string(), z.array(z.tuple([z.string(), z.string()]))).default({}),
});
export type Scene = z.infer<typeof scene>;

export const SESSION_PREFIX = /^\/app\/con\[\d+]\/ses\[\d+]\//;

function idsIn(nodes: SceneNode[], parent = ''): string[] {
  return nodes.flatMap(({ properties, children = [] }) => {
    const id = properties.Id.replace(SESSION_PREFIX, '');
    if (!id.startsWith(parent)) throw new Error(`${id} is not inside its parent ${parent}`);
    return [id, ...idsIn(children, `${id}/`)];
  });
}

function parse(json: unknown): Scene {
  const raw = typeof json === 'object' && json !== null && 'children' in json;
  const parsed = scene.safeParse(raw ? { tree: json } : json);
  if (!parsed.success) {
    const keys = Object.keys(scene.shape).join(', ');
    throw new Error(`${z.prettifyError(parsed.error)}\nA scene is GetObjectTree output, or an object with ${keys}`);
  }
  const { tree, grids, entries } = parsed.data;
  const ids = idsIn(tree.children);
  const stray = Object.keys({ ...grids, ...entries }).find((id) => !ids.includes(id));
  if (stray !== undefined) throw new Error(`its tree has no element ${stray}`);
  return parsed.data;
}

export function readScene(file: string): Scene {
  try {
    return parse(JSON.parse(readFileSync(file, 'utf8').replace(/^\uFEFF/, '')));
  } catch (cause) {
    throw new Error(`The scene file ${file} cannot be used: ${(cause as Error).message}.`, { cause });
  }
}
