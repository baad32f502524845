import { runLocal } from '../../../src/sapiom/authoring/run.ts';
import { scratchFolder } from '../server.ts';
import type { Run } from './executions.ts';
import { writeFiles } from '../files.ts';

/** For `executions.execute`: really runs the files that were pushed, and holds each pause until its signal. */
export function execute(run: Run, files: Record<string, string>) {
  const end = (fields: object) => run.update({ ...fields, finishedAt: new Date().toISOString() }, 'run.terminal');
  runLocal({
    dir: writeFiles(scratchFolder(), files),
    input: run.wire.input,
    answerPause({ signal }, sharedState) {
      run.update({ sharedState });
      return run.pause(signal.name, signal.correlationId);
    },
  }).then(
    ({ outcome, output, error, steps }) =>
      end({
        status: outcome,
        output,
        error,
        sharedState: steps.at(-1)?.sharedStateAfter ?? run.wire.sharedState,
        steps: steps.map(({ step, directive, ...rest }, stepOrder) => ({
          ...rest,
          stepName: step,
          stepOrder,
          nextDirective: directive,
        })),
      }),
    ({ message }) => end({ status: 'failed', error: { message } }),
  );
}
