import type { Action } from '../guard/model.ts';
import type { Work } from '../work/operation.ts';
import type { Change, Question, Response } from '../work/question.ts';
import type { Driver } from './driver.ts';

/** Is told of all that one client does in SAP. It changes nothing, and never makes an action fail. */
export interface Witness {
  /** An operation has read the screen that it starts from. */
  arrived(driver: Driver): Promise<void>;
  /** Names what the driver's actions are for, such as `Sheet row 12`. */
  worksOn(driver: Driver, subject: string): void;
  /** Runs `perform`, which asks the guard, sends the action and reads the next screen. */
  watch(driver: Driver, action: Action, perform: () => Promise<void>): Promise<void>;
  entered(driver: Driver, change: Change): void;
  /** A step has read these fields, or has found in them what it expected. */
  checked(driver: Driver, what: 'Read' | 'Confirmed', targets: string[]): void;
  /** A commit's question comes with its driver. */
  answered(question: Question, response: Response, driver?: Driver): void;
  failed(tool: string, cause: string, work: Work, subject?: string): void;
  /** The client is going. */
  leave(): Promise<void>;
}
