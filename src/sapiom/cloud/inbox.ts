// Finds the runs that wait for a signal, by asking. Sapiom never calls this computer.
import type { Api } from '../api.ts';
import { type Execution, isFinal } from './execution.ts';
import { listExecutions, readExecution } from './watch.ts';

/** A run that waits for something else may do so for days. */
const LOOK_AGAIN_MS = 60_000;

export class Inbox<Note> {
  private readonly passedOver = new Map<string, number>();
  /** Of runs that have ended, and so no longer change. */
  private readonly notes = new Map<string, Note | undefined>();

  constructor(
    private readonly signal: string,
    /** What is worth keeping of a run. */
    private readonly noteOf: (run: Execution) => Note | undefined,
  ) {}

  /** The ids of paused runs, oldest first. Each is read only when its turn comes, since work on one takes long. */
  async candidates(api: Api): Promise<string[]> {
    for (const [id, until] of this.passedOver) if (until <= Date.now()) this.passedOver.delete(id);
    return (await listExecutions(api))
      .filter(({ executionId, status }) => status === 'paused' && !this.passedOver.has(executionId))
      .map(({ executionId }) => executionId)
      .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  }

  /** The run, if it waits for the signal now. */
  async waiting(api: Api, id: string): Promise<Execution | undefined> {
    const run = await readExecution(api, id);
    if (run.status !== 'paused') return undefined;
    if (run.pausedSignalName === this.signal) return run;
    this.passedOver.set(id, Date.now() + LOOK_AGAIN_MS);
    return undefined;
  }

  /** The notes of the same agent's other runs, by id. */
  async others(api: Api, run: Execution): Promise<Map<string, Note>> {
    const runs = await listExecutions(api);
    const name = runs.find(({ executionId }) => executionId === run.id)?.name;
    const found = new Map<string, Note>();
    for (const { executionId: id } of runs.filter((other) => other.name === name && other.executionId !== run.id)) {
      const note = this.notes.has(id) ? this.notes.get(id) : await this.read(api, id);
      if (note) found.set(id, note);
    }
    return found;
  }

  private async read(api: Api, id: string): Promise<Note | undefined> {
    const run = await readExecution(api, id);
    const note = this.noteOf(run);
    if (isFinal(run)) this.notes.set(id, note);
    return note;
  }
}
