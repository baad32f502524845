// What the server and a script's worker tell each other. Values travel as JSON text.

export const LIMITS = {
  /** Of the script's own running. Waiting for a tool, and so for SAP or a person, does not count. */
  seconds: 120,
  megabytes: 100,
  calls: 200,
  scriptCharacters: 1_000_000,
  argumentCharacters: 1_000_000,
  resultCharacters: 100_000,
  scriptsAtOnce: 8,
};

export type Ending = { result: string | undefined } | { failure: string };

export interface Call {
  name: string;
  args: string;
}

export type FromScript = { started: true } | Call | Ending;

/** `error` alone is thrown in the script. Either way, it stops the calls that are queued. */
export type CallOutcome = { value: string; error?: string } | { error: string };
