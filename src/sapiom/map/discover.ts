import { isCallOf } from './code/scope.ts';
import type { Sources } from './code/source.ts';
import { childOf, isWithin } from './paths.ts';
import type { Fleet } from './settings.ts';
import type { Tree } from './tree.ts';

const DEEPEST = 4;
const MOST_FILES = 200;
const SKIPPED = /^(\..*|node_modules|dist|build|tests?|__tests__|fixtures|__fixtures__)$/;
const TYPESCRIPT = /(?<!\.(test|spec|d))\.(tsx|[mc]?ts)$/;

/** `breathe` lets other calls run, and throws once the work is cancelled. */
export async function agentFolders(sources: Sources, fleet: Fleet, breathe: () => Promise<void>): Promise<string[]> {
  const { tree } = sources;
  const listed = new Set(fleet.projects.map(({ path }) => path));
  const isAgent = (folder: string): boolean =>
    listed.has(folder) || tree.isFile(childOf(folder, 'sapiom.json')) || definesAgent(sources, folder);
  const found: string[] = [];
  const descend = async (parent: string, depth: number): Promise<void> => {
    for (const folder of subfolders(tree, parent)) {
      await breathe();
      if (isAgent(folder)) found.push(folder);
      else if (depth < DEEPEST) await descend(folder, depth + 1);
    }
  };
  await descend('.', 1);
  for (const path of listed) {
    if (!tree.isFolder(path)) tree.warnings.add(`fleet.json lists ${path}, which is no folder under the root`);
    else if (path !== '.' && !found.some((other) => isWithin(path, other) || isWithin(other, path))) found.push(path);
  }
  return found.length === 0 && isAgent('.') ? ['.'] : found.sort();
}

/** Nearest first, beginning with index.ts. */
export function sourceFiles(tree: Tree, agent: string): string[] {
  const index = childOf(agent, 'index.ts');
  const files = new Set(tree.isFile(index) ? [index] : []);
  const folders = [agent];
  for (const folder of folders) {
    for (const [name, entry] of tree.list(folder)) {
      if (entry.isFile() && TYPESCRIPT.test(name)) files.add(childOf(folder, name));
    }
    if (files.size > MOST_FILES) {
      tree.warnings.add(`${agent} has more than ${MOST_FILES} source files: not all of them were read`);
      break;
    }
    folders.push(...subfolders(tree, folder));
  }
  return [...files].slice(0, MOST_FILES);
}

function subfolders(tree: Tree, parent: string): string[] {
  return [...tree.list(parent).values()]
    .filter((entry) => entry.isDirectory() && !SKIPPED.test(entry.name))
    .map(({ name }) => childOf(parent, name));
}

function definesAgent(sources: Sources, folder: string): boolean {
  const index = childOf(folder, 'index.ts');
  if (!sources.tree.text(index)?.includes('defineAgent')) return false;
  const source = sources.parse(index);
  sources.release();
  // An agent with a syntax error is still an agent.
  return source?.calls.some((call) => isCallOf(call, 'defineAgent')) ?? true;
}
