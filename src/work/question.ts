export interface Question {
  message: string;
  /** For the audit log: `save` for every commit, else what is asked about. */
  point: string;
  /** The label of the yes. */
  yes?: string;
  /** Makes it a choice. */
  options?: { value: string; title: string }[];
  /** The person may add "harmless here, remember it". */
  rememberable?: boolean;
  /** The facts behind `message`, for a page that lays them out and for a plan that may cover them. */
  commit?: PendingCommit;
  /** A PNG in base64, of a popup whose text cannot be read. */
  picture?: string;
}

export interface Change {
  label: string;
  /** The table row that it is in. */
  group?: string;
  /** Absent where the field was changed before we first saw it. */
  before?: string | boolean;
  after: string | boolean;
  byPerson?: boolean;
  /** The field has since come to show something else, such as another item's value. */
  earlier?: boolean;
  /** The policy masks it: only the person who is asked sees what the assistant typed. */
  masked?: boolean;
}

export interface PendingCommit {
  system: string;
  client: string;
  user: string;
  transaction: string;
  program: string;
  screen: number;
  title: string;
  /** In words, such as `Press "Save" (F11)`. */
  action: string;
  /** Its key, function code or technical name. */
  control: string;
  effect: 'saves' | 'changes' | 'discards' | 'unknown';
  reason: string;
  popup?: { title: string; text: string; readable: boolean };
  /** The warning or error that is on the screen. */
  message?: { type: string; code: string; text: string };
  transportRequest?: string;
  changes: Change[];
  /** Further facts, as lines under headings: selected rows, what else the screen holds. */
  sections: { heading: string; lines: string[] }[];
}

/** `unreachable`: there was no way to ask. `automatic`: the answer came too fast to be a person's. */
export type Answer = 'approved' | 'declined' | 'expired' | 'unreachable' | 'automatic';

export interface Response {
  answer: Answer;
  /** Where the person answered. */
  channel?: 'elicitation' | 'console' | 'terminal' | 'plan';
  /** The value of the chosen option. */
  choice?: string;
  remember?: boolean;
  /** The client's own word for it. */
  action?: string;
}

export interface OpenQuestion extends Question {
  /** Aborts once it has an answer, wherever that was given. */
  closed: AbortSignal;
  answer(answer: Answer, details?: Omit<Response, 'answer'>): void;
}
