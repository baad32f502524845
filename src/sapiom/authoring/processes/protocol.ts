import type { SapiomError } from '../../errors.ts';
import type { NextStepDirective } from '../built-in/directives.ts';
import type { Shared } from '../built-in/store.ts';
import type { StubCall } from '../built-in/stub.ts';

export interface Failure {
  name: string;
  message: string;
  stack?: string;
  [detail: string]: unknown;
}

/** From a worker to the server. */
export interface Message {
  event?: object;
  reply?: object;
  refusal?: Pick<SapiomError, 'code' | 'message' | 'more'>;
  crash?: Failure;
}

export interface LoadRequest {
  dir: string;
  file: string;
  sha256: string;
}

export interface AttemptRequest {
  step: string;
  attempt: number;
  input: unknown;
  shared: Shared;
  overrides: Record<string, unknown>;
  executionId: string;
  entryInput: unknown;
}

export interface Log {
  level: string;
  msg: string;
  meta?: unknown;
}

/** Sent as things happen, so that the trace of a step that hangs or exits still shows how far it got. */
export interface AttemptEvent {
  started?: { input: unknown };
  log?: Log;
  console?: string;
}

export interface AttemptReply {
  /** The input does not fit the manifest's schema, and the step did not start. */
  rejected?: Failure;
  directive?: NextStepDirective;
  error?: Failure;
  shared?: Shared;
  calls?: StubCall[];
  /** The calls are too large for a trace. */
  truncated?: true;
  usedKeys?: string[];
  warnings?: string[];
  /** Resume payloads by correlation id. */
  signals?: [string, unknown][];
}

export interface TypecheckRequest {
  dir: string;
  /** The path of lib/typescript.js. */
  compiler: string;
  builtInFolder: string;
}

export interface TypecheckReply {
  count: number;
  report: string;
}
