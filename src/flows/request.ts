import type { Binding } from '../sap/binding.ts';
import type { Work } from '../work/operation.ts';
import type { Change } from '../work/question.ts';
import type { CoverStore } from './approvals.ts';
import type { Data } from './data.ts';
import type { Document } from './documents.ts';
import type { Flow } from './flow.ts';
import type { FlowStore } from './store.ts';

/** SAP allows six sessions for a logon unless it is set otherwise, and never more than this. */
export const MOST_SESSIONS = 16;

export const MARKS = ['done', 'not_done'] as const;

export interface Surroundings {
  binding: Binding;
  work: Work;
  store: FlowStore;
}

export interface Request {
  flow: Flow;
  data: Data;
  /** `check` stops each row before its first commit. `approve` puts the plan to a person, and commits nothing. */
  mode: 'run' | 'check' | 'approve';
  batch?: string;
  parallel?: number;
  /** Nobody is there to ask, so it runs only on a stored approval. */
  unattended?: boolean;
  standing?: Standing;
}

/** An approval that holds for any rows and any batch. Whoever keeps it enforces its limits. */
export interface Standing {
  /** Those limits, as lines of the question. */
  terms: string[];
  approved: CoverStore;
  /** Called once nothing else keeps these rows from running. It throws if they pass a limit. */
  spend?(rows: number): Promise<void>;
}

export type Status = 'done' | 'skipped' | 'ready' | 'no commit' | 'failed' | 'check in SAP' | 'changed' | 'not run';

export interface Outcome {
  status: Status;
  /** SAP's, or why the row stopped. */
  message: string;
  /** The number in SAP's success message. */
  number?: string;
  changes?: Pick<Change, 'label' | 'group' | 'before' | 'after'>[];
  /** What its `read` steps found. */
  read?: Record<string, string | boolean>;
  /** When it was sent. */
  at?: string;
}

export interface Result {
  request: Request;
  system: string;
  client: string;
  /** In the sheet's order. */
  outcomes: (Outcome & { document: Document })[];
  /** Why the run ended early. */
  stop?: { cause: 'held' | 'not approved' | 'failures' | 'cancelled' | 'fault'; text: string };
  /** What was passed over, and anything else that the user must hear. */
  notes: string[];
}
