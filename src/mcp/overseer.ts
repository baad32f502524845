import type { Client, Reply } from '../tools/tool.ts';
import type { Operation } from '../work/operation.ts';
import type { OpenQuestion } from '../work/question.ts';

/** The console, as far as calls need it. */
export interface Overseer {
  /** Shows the operation and its questions to the person, who may cancel it with `Stopped`. */
  watch(operation: Operation<Reply>, client: Client): void;
  /** Ends when the question has an answer, or no page is there to give one. */
  ask(question: OpenQuestion): Promise<void>;
}
