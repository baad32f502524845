import { basename } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  type CodeFacts,
  declarationIn,
  factsIn,
  type Places,
  shortened,
  stepPlaces,
  withTargets,
} from './code/facts.ts';
import { reachedCode } from './code/reach.ts';
import { Sources } from './code/source.ts';
import { Values } from './code/values.ts';
import { agentFolders, sourceFiles } from './discover.ts';
import { refuseDuplicates } from './graph.ts';
import type { Facts } from './model.ts';
import { childOf, isWithin } from './paths.ts';
import {
  type Fleet,
  fleetConnectors,
  fleetTriggers,
  readFleet,
  readPackage,
  readSettings,
  type Settings,
} from './settings.ts';
import type { Tree } from './tree.ts';

const NAMES_AN_AGENT = /(SLUG|DEFINITION|AGENT)$/i;
const LONGEST_TURN_MS = 25;

export interface Scanned extends Facts {
  stepPlaces?: Places;
}

interface Project {
  path: string;
  slug: string;
  key: string;
  description: string;
  settings: Settings;
  inCode: CodeFacts;
  places?: Places;
}

/** The agents in a tree, from their source alone: none of it is run. */
export async function scan(tree: Tree, withPlaces: boolean, signal: AbortSignal): Promise<Scanned[]> {
  const breathe = breather(signal);
  const sources = new Sources(tree);
  const fleet = readFleet(tree);
  const folders = await agentFolders(sources, fleet, breathe);
  const projects: Project[] = [];
  for (const path of folders) {
    await breathe();
    projects.push(projectAt(path, sources, fleet, folders, withPlaces));
  }
  refuseDuplicates(projects);

  const slugs = new Set(projects.map(({ slug }) => slug));
  const byKey = new Map<string, string | undefined>();
  // Two folders of one name make that key name neither.
  for (const { key, slug } of projects) byKey.set(key, byKey.has(key) ? undefined : slug);
  return projects.map(({ path, slug, key, description, settings, inCode, places }) => {
    const facts = withTargets(inCode, (text) => (slugs.has(text) ? text : byKey.get(text)));
    return {
      ...facts,
      slug,
      path,
      description,
      deployed: settings.linked || null,
      calls: [...facts.calls, ...launchesInEnv(tree, path, settings, slugs)],
      triggers: fleetTriggers(fleet, key),
      resources: [...facts.resources, ...fleetConnectors(fleet, key)],
      stepPlaces: places,
    };
  });
}

function projectAt(path: string, sources: Sources, fleet: Fleet, folders: string[], withPlaces: boolean): Project {
  const { tree } = sources;
  const settings = readSettings(tree, path);
  const own = sourceFiles(tree, path).flatMap((file) => sources.parse(file) ?? []);
  const code = reachedCode(sources, own, (file) => folders.some((other) => other !== path && isWithin(file, other)));
  const values = new Values(sources, code, settings.env);
  const declared = declarationIn(code, values);
  const name = settings.name || declared.name;
  const fromPackage = name && declared.description ? {} : readPackage(tree, path);
  const folderName = basename(path === '.' ? tree.root : path);
  const project = {
    path,
    slug: name || fromPackage.name || folderName,
    key: fleet.projects.find((project) => project.path === path)?.key ?? folderName,
    description: declared.description || fromPackage.description || '',
    settings,
    inCode: factsIn(code, values),
    places: withPlaces ? stepPlaces(code, values) : undefined,
  };
  sources.release(own);
  return project;
}

function launchesInEnv(tree: Tree, folder: string, { env }: Settings, slugs: Set<string>): Facts['calls'] {
  const file = childOf(folder, 'sapiom.json');
  const launches = env.filter(([key, value]) => NAMES_AN_AGENT.test(key) && slugs.has(value));
  if (launches.length === 0) return [];
  const lines = tree.text(file)?.split('\n') ?? [];
  return launches.map(([key, to]) => {
    const quoted = [key, to].map((text) => JSON.stringify(text));
    const index = lines.findIndex((line) => quoted.every((text) => line.includes(text)));
    // The entry alone is quoted: the rest of its line may be secret.
    const evidence = { file, line: Math.max(index, 0) + 1, text: shortened(quoted.join(': ')) };
    return { to, kind: 'launch', evidence: [evidence] };
  });
}

function breather(signal: AbortSignal): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < LONGEST_TURN_MS) return;
    await nextTurn();
    signal.throwIfAborted();
    since = performance.now();
  };
}
