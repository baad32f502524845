import { randomUUID } from 'node:crypto';
import type { Binding } from '../sap/binding.ts';
import { stateOf } from '../work/jobs.ts';
import type { Operation } from '../work/operation.ts';
import type { OpenQuestion } from '../work/question.ts';
import type { Activity, Asked, Command } from './messages.ts';

const ENDED_KEPT = 8;
const LONGEST_NAME = 60;

export type Watched = Operation<{ isError?: boolean }>;

export interface Client {
  name?: string;
  binding: Binding;
}

/** Who is doing what, and what they ask. */
export class Board {
  /** With the name under which the page shows each. */
  readonly clients = new Map<Client, string>();
  private readonly running = new Map<Watched, { id: number; client: string }>();
  private readonly ids = new WeakMap<OpenQuestion, string>();
  private ended: Activity[] = [];
  private lastId = 0;

  add(operation: Watched, client: Client): void {
    const entry = { id: ++this.lastId, client: this.nameOf(client) };
    this.running.set(operation, entry);
    operation.on('pause', () => {
      if (operation.question) this.ids.set(operation.question, randomUUID());
      if (!operation.ended) return;
      this.running.delete(operation);
      this.ended = [activityOf(operation, entry), ...this.ended].slice(0, ENDED_KEPT);
    });
  }

  forget(client: Client): void {
    this.clients.delete(client);
  }

  get unfinished(): Watched[] {
    return [...this.running.keys()];
  }

  get activities(): Activity[] {
    return [...[...this.running].map((entry) => activityOf(...entry)).reverse(), ...this.ended];
  }

  get questions(): Asked[] {
    return [...this.running].flatMap(([{ question }, { client }]) => {
      if (!question) return [];
      const { closed: _, ...asked } = question;
      return { ...asked, client, id: this.ids.get(question) ?? '' };
    });
  }

  /** An answer to anything but a question that is open now does nothing. */
  answer({ id, approved, choice, remember }: Extract<Command, { type: 'answer' }>): void {
    const question = this.unfinished.find(({ question }) => question && this.ids.get(question) === id)?.question;
    if (!question) return;
    if (!approved) return question.answer('declined', { channel: 'console' });
    if (question.options && !question.options.some(({ value }) => value === choice)) return;
    question.answer('approved', { channel: 'console', choice, remember: question.rememberable && remember });
  }

  /** Two copies of one program must be told apart. */
  private nameOf(client: Client): string {
    const known = this.clients.get(client);
    if (known) return known;
    const [given, taken] = [client.name?.slice(0, LONGEST_NAME) || 'Assistant', new Set(this.clients.values())];
    let name = given;
    for (let number = 2; taken.has(name); number++) name = `${given} (${number})`;
    this.clients.set(client, name);
    return name;
  }
}

function activityOf(operation: Watched, entry: Pick<Activity, 'id' | 'client'>): Activity {
  const { title, job, doing, latest, startedAt, ended } = operation;
  const state = stateOf(operation);
  return {
    ...entry,
    title: title.slice(0, LONGEST_NAME),
    state: state === 'done' && ended?.result.isError ? 'failed' : state,
    startedAt,
    job,
    doing,
    progress: ended ? undefined : latest,
  };
}
