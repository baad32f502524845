import type { Api } from '../api.ts';
import { counting, type Task } from '../task.ts';
import { readBuild } from './builds.ts';
import { compact, type Selection, selectedSteps } from './compact.ts';
import { awaitsSignal, type Execution, isFinal } from './execution.ts';
import { linkedDefinition } from './link.ts';
import { webappUrlOf } from './runs.ts';
import { listExecutions, readExecution, watchExecution } from './watch.ts';

/** Short of the minute after which most clients give up on a call. */
const LONGEST_WAIT_S = 55;

export interface Query extends Selection {
  executionId?: string;
  buildRunId?: string;
  wait?: boolean;
  maxWaitSeconds?: number;
}

export async function inspect(api: Api, dir: string, query: Query, task: Task): Promise<object> {
  const { executionId, buildRunId, wait, maxWaitSeconds = 45 } = query;
  if (buildRunId) return { build: await readBuild(api, linkedDefinition(dir), buildRunId) };
  if (!executionId) return listExecutions(api);

  const seconds = Math.min(Math.max(maxWaitSeconds, 1), LONGEST_WAIT_S);
  const execution = await (wait
    ? counting(task, seconds, 'the run', () => watchExecution(api, executionId, seconds))
    : readExecution(api, executionId));
  const webappUrl = webappUrlOf(api, executionId, execution.definitionId);
  const hint = [aboutState(execution), aboutSelection(execution, query)].filter(Boolean).join(' ');
  return {
    execution: compact(execution, query, webappUrl),
    ...(wait && { done: isFinal(execution), waiting: !isFinal(execution) }),
    webappUrl,
    ...(hint && { hint }),
  };
}

function aboutState(execution: Execution): string | undefined {
  if (isFinal(execution)) return undefined;
  if (!awaitsSignal(execution)) return 'The run is not finished. Call again with wait: true.';
  const { pausedSignalName: name, pausedSignalCorrelationId: correlationId } = execution;
  return `The run waits for the signal ${JSON.stringify({ name, correlationId })}. sapiom_dev_agents_signal sends one.`;
}

function aboutSelection(execution: Execution, selection: Selection): string | undefined {
  const { step, include = [] } = selection;
  if (step === undefined && include.length === 0) return undefined;
  if (step === undefined || include.length === 0) return "Give both step and include to see a step's values.";
  return selectedSteps(execution, selection).length > 0 ? undefined : 'No step of this run matches step and attempt.';
}
