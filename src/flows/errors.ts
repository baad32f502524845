import { listed } from '../files/sheet/model.ts';
import { SapError } from '../sap/errors.ts';

const PROBLEMS_LISTED = 20;

/** A flow, its rows or its journal cannot be used. The message says why, and what to do. */
export class FlowError extends SapError {}

export function invalidRows(problems: string[]): FlowError {
  return new FlowError(`Nothing was done in SAP.\n${listed([...new Set(problems)], '\n', PROBLEMS_LISTED)}`);
}
