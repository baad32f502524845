import type { AgentManifest, Transition } from './manifest.ts';

export function validateGraph({ entry, steps }: AgentManifest): { errors: string[]; warnings: string[] } {
  const nodes = Object.entries(steps).map(([name, { transitions }]) => ({
    name,
    targets: transitions.flatMap(targetsOf),
    ends: transitions.some(({ kind }) => kind === 'terminate' || kind === 'fail'),
  }));
  const exists = (name: string): boolean => Object.hasOwn(steps, name);
  const errors = exists(entry) ? [] : [`The entry "${entry}" is not a step.`];
  for (const { name, targets, ends } of nodes) {
    if (targets.length === 0 && !ends) {
      errors.push(`Step "${name}" is a dead end: it declares none of next, pause, terminal and canFail.`);
    }
    for (const target of targets) {
      if (!exists(target)) errors.push(`Step "${name}" leads to "${target}", which is not a step.`);
    }
  }

  const reached = closure([entry], (from) => steps[from]?.transitions?.flatMap(targetsOf) ?? []);
  const ending = closure(
    nodes.filter(({ ends }) => ends).map(({ name }) => name),
    (to) => nodes.filter(({ targets }) => targets.includes(to)).map(({ name }) => name),
  );
  const warnings = ending.size === 0 ? ['No step can terminate or fail, so a run never ends.'] : [];
  for (const { name } of nodes) {
    if (exists(entry) && !reached.has(name)) warnings.push(`Step "${name}" is unreachable from the entry "${entry}".`);
    if (ending.size > 0 && !ending.has(name)) {
      warnings.push(`Step "${name}" cannot reach a step that terminates or fails.`);
    }
  }
  return { errors, warnings };
}

function targetsOf(transition: Transition): string[] {
  if (transition.kind === 'pause') return [transition.resumeStep];
  return transition.kind === 'continue' ? [transition.target] : [];
}

function closure(starts: string[], neighbours: (name: string) => string[]): Set<string> {
  const found = new Set(starts);
  for (const name of found) for (const neighbour of neighbours(name)) found.add(neighbour);
  return found;
}
