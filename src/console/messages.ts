// What the server and the page say to each other.
import type { Question } from '../work/question.ts';

/** The close code for a page without a valid secret. */
export const NOT_ADMITTED = 4401;

export interface Asked extends Question {
  /** Random, and good for one answer to this question alone. */
  id: string;
  client: string;
}

export interface Activity {
  id: number;
  client: string;
  title: string;
  state: 'running' | 'waiting_for_approval' | 'cancelling' | 'cancelled' | 'done' | 'failed';
  startedAt: number;
  job?: string;
  doing?: string;
  progress?: { done: number; total: number; what: string };
}

export interface Shown {
  client: string;
  /** System, client, user and transaction. */
  place?: string;
  title?: string;
  message?: { type: string; text: string };
  /** A PNG in base64. */
  picture?: string;
  /** Why there is none. */
  problem?: string;
}

export interface State {
  isStopped: boolean;
  questions: Asked[];
  /** The newest first. */
  activities: Activity[];
  screens: Shown[];
}

/** The parts that have changed. */
export type Update = Partial<State> & { key?: string };

export type Command =
  { type: 'answer'; id: string; approved: boolean; choice?: string; remember?: boolean } | { type: 'stop' | 'resume' };

export type PageMessage =
  Command | { type: 'hello'; ticket: string; key: string } | { type: 'visibility'; isVisible: boolean };
