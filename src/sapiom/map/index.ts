import { z } from 'zod';
import { type Account, accountIfSignedIn } from '../account/environment.ts';
import { SapiomError } from '../errors.ts';
import type { Task } from '../task.ts';
import { buildGraph } from './graph.ts';
import { type Copy, History } from './history.ts';
import { type AgentMap, describedAgent } from './model.ts';
import { resolveRoot } from './paths.ts';
import type { Scanned } from './scan.ts';
import { readSystemNames } from './settings.ts';
import { Tree } from './tree.ts';

export { mermaidOf } from './mermaid.ts';

const WORKING = 'working';
const RESTRICTED = "Steps come from running the project's code, which read-only mode or the profile forbids.";
const MOST_DESCRIBED = 2000;

export interface MapRequest {
  root?: string;
  ref?: string;
  agents?: unknown[];
  platform: boolean;
  /** Whether to load each agent for its steps. Unless given, wherever that is allowed. */
  steps?: boolean;
  /** Nothing of the project's may be run, and nothing written into it. */
  restricted: boolean;
}

export async function mapAgents(request: MapRequest, task: Task): Promise<AgentMap> {
  const account = request.platform ? accountIfSignedIn() : undefined;
  const map = request.agents ? described(request) : await scanned(request, account, task);
  const labels =
    account && (await (await import('./labels.ts')).addLabels(map, !request.restricted, account, task.signal));
  task.signal.throwIfAborted();
  return { ...map, labels: labels ?? map.labels };
}

function described({ root, ref, agents }: MapRequest): AgentMap {
  if (root !== undefined || ref !== undefined) {
    throw new SapiomError('INVALID_INPUT', 'Give either agents, or a root and ref to scan.');
  }
  const { data, error } = z.array(describedAgent).max(MOST_DESCRIBED).safeParse(agents);
  if (data) return { root: null, platform: 'skipped', labels: 'unavailable', ...buildGraph(data) };
  throw new SapiomError('INVALID_INPUT', z.prettifyError(new z.ZodError(error.issues.slice(0, 10))), {
    hint: 'An agent is {slug, path?, description?, deployed?, steps?, calls?: [{to, kind: launch|signal|timer}], emits?: [{eventType}], triggers?: [{kind: event, eventType} | {kind: schedule, cron?}], resources?: [name]}.',
  });
}

async function scanned(request: MapRequest, account: Account | undefined, task: Task): Promise<AgentMap> {
  const root = resolveRoot(request.root);
  const { ref = WORKING, restricted, steps = !restricted } = request;
  if (steps && restricted) throw new SapiomError('NOT_PERMITTED', RESTRICTED, { hint: 'Leave out steps.' });
  const history = new History(root, task.signal);
  if (restricted) await history.switchOffFilters();
  const past = ref === WORKING ? undefined : await history.named(ref);
  const changes = past ? history.changesSince(past.commit) : history.uncommitted();

  const read = async (copy?: Copy): Promise<{ agents: Scanned[]; tree: Tree }> => {
    const tree = new Tree(copy?.root ?? root);
    for (const path of copy?.submodules ?? []) tree.warnings.add(`${path} was not read: at that ref it is a submodule`);
    // The parser loads while git works.
    const agents = await (await import('./scan.ts')).scan(tree, steps, task.signal);
    if (steps) {
      for (const { path } of agents) await copy?.borrowPackages(path);
      await (await import('./steps.ts')).addSteps(agents, tree.root, task);
    } else {
      for (const agent of agents) agent.stepsUnavailable = request.steps === false ? 'Not asked for.' : RESTRICTED;
    }
    return { agents, tree };
  };
  const [{ agents, tree }, isChanged] = await Promise.all([past ? history.withCopy(past, read) : read(), changes]);
  for (const agent of agents) agent.changedSinceRef = isChanged?.(agent.path);

  const offline = request.platform ? 'signed-out' : 'skipped';
  const platform = account
    ? await (await import('./platform.ts')).addPlatformFacts(agents, account, task.signal)
    : offline;
  // From the working folder even for a ref, as git usually ignores the file.
  const working = past ? new Tree(root) : tree;
  const graph = buildGraph(agents, readSystemNames(working));
  const warnings = [...new Set([...tree.warnings, ...working.warnings])].sort();
  return {
    root,
    ref: isChanged && ref,
    platform,
    labels: 'unavailable',
    ...graph,
    ...(warnings.length > 0 && { warnings }),
  };
}
