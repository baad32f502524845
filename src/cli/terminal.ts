// Work that a command runs by itself: questions and progress go to the terminal, on stderr.
import { createInterface } from 'node:readline/promises';
import { Presets, SingleBar } from 'cli-progress';
import { recordAnswers } from '../mcp/audited.ts';
import type { Environment } from '../sap/driver.ts';
import { Operation, type Work } from '../work/operation.ts';
import type { OpenQuestion } from '../work/question.ts';
import { STOP_SIGNALS } from '../work/signals.ts';

const PAUSE_MS = 60_000;

export function hasTerminal(): boolean {
  return process.stdin.isTTY && process.stderr.isTTY;
}

/** Text from SAP or a sheet must not move the cursor. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, ' ');
}

/** Ctrl+C cancels the work, which then still reports. Unless `asks`, no question has an answer. */
export async function atTerminal<T>(
  title: string,
  { services, asks }: { services: Pick<Environment, 'audit' | 'witness'>; asks: boolean },
  run: (work: Work) => Promise<T>,
): Promise<T> {
  const operation = new Operation(title, (work) => Promise.allSettled([run(work)]));
  const bar = new SingleBar({ format: '{bar} {value} of {total} {what}', clearOnComplete: true }, Presets.legacy);
  const cancel = (): void => operation.cancel();
  recordAnswers(operation, services);
  operation.on('progress', ({ done, total, what }) => {
    if (bar.isActive) bar.update(done);
    else if (!operation.question) bar.start(total, done, { what });
  });
  for (const signal of STOP_SIGNALS) process.once(signal, cancel);
  for (;;) {
    const pause = await operation.pause(PAUSE_MS);
    if (!pause) continue;
    bar.stop();
    if ('question' in pause) {
      await (asks ? ask(pause.question) : pause.question.answer('unreachable'));
      continue;
    }
    for (const signal of STOP_SIGNALS) process.off(signal, cancel);
    const [outcome] = pause.result;
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  }
}

/** Ctrl+C and the end of input are a no. */
async function ask(question: OpenQuestion): Promise<void> {
  const { message, options, closed } = question;
  const choices = options?.map(({ title }, index) => `${index + 1}. ${title}`) ?? [];
  console.error(printable(['', message, ...choices, ''].join('\n')));
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  const typed = await new Promise<string>((resolve) => {
    lines.once('close', () => resolve(''));
    lines.question(options ? 'Number: ' : 'Type yes to approve: ', { signal: closed }).then(resolve, () => resolve(''));
  });
  lines.close();
  const choice = options?.[Number(typed) - 1]?.value;
  const isYes = options ? choice !== undefined : typed.trim().toLowerCase() === 'yes';
  question.answer(isYes ? 'approved' : 'declined', { channel: 'terminal', choice });
}
