import { Code, ComError, LinkError, OutcomeUnknown } from '../../bridge/errors.ts';
import type { Answer, Question, Response } from '../work/question.ts';

/** A failure whose message names the cause and the next step. */
export class SapError extends Error {}

/** The guard, or the person whom it asked, did not let an action run. */
export class Refusal extends SapError {}

/** A question was put, or should have been, and no yes came. */
export class NotApproved extends Refusal {
  constructor(
    message: string,
    /** `changed`: the yes came, but for a screen that is no longer the same. */
    readonly answer: Exclude<Answer, 'approved'> | 'changed',
    /** `save` for a commit. */
    readonly point: string,
    readonly clientAction?: string,
  ) {
    super(message);
  }
}

export const SCREEN_CHANGED =
  'The screen changed in the meantime, so nothing was sent to SAP. Look at it again before going on.';

const NOT_RETRIED = 'Nothing was sent to SAP. Do not retry it or look for another way; tell the user.';

const NO_CONSOLE =
  'The console page could not ask either: it is turned off, did not open in a browser, or was closed. Nothing was sent to SAP.';

export const REFUSALS: Record<Exclude<Answer, 'approved'>, string> = {
  declined: `The action was declined by user. ${NOT_RETRIED}`,
  expired: `Nobody answered the question in time, which counts as no. ${NOT_RETRIED}`,
  unreachable: `This action needs a person's approval, and this client does not support elicitation. ${NO_CONSOLE} The user can do this step in SAP GUI, answer on the console at the next try, or use a client that can ask.`,
  automatic: `This action needs a person's approval, and the client answered at once, without showing a dialog. ${NO_CONSOLE} The user can do this step in SAP GUI, answer on the console at the next try, or turn off the client's automatic answers.`,
};

/** Throws unless it is a yes. */
export function approvedOnly(response: Response, { point }: Question): Response {
  const { answer, action } = response;
  if (answer === 'approved') return response;
  throw new NotApproved(REFUSALS[answer], answer, point, action);
}

const GONE = new Set<number>([
  Code.disconnected,
  Code.unknownInterface,
  Code.serverUnavailable,
  Code.callFailed,
  Code.engineUnavailable,
]);

export function isGone(error: unknown): boolean {
  return error instanceof ComError && GONE.has(error.code);
}

/** Whether a call that failed with this code may have run all the same. */
export function mayHaveRun(code: number): boolean {
  return GONE.has(code) || code === Code.staleReference;
}

const MEANINGS = new Map<number, string>([
  [Code.readOnlyProperty, 'It cannot be changed.'],
  [Code.keyNotEnabled, 'That key is not active on this screen.'],
  [Code.notFoundById, 'The element is no longer on the screen. Take a new sap_snapshot.'],
  [Code.menuDisabled, 'That menu item is disabled.'],
  [Code.disabledByServer, 'Scripting is disabled on the SAP server. Ask the Basis team to set sapgui/user_scripting.'],
  [Code.imageNotSaved, 'The window gives no picture. If it is minimised, ask the user to restore it.'],
  [Code.noSuchLogonEntry, 'SAP Logon has no entry of that name. Give the name exactly as SAP Logon shows it.'],
  [Code.retryLater, 'The session is still busy. Try again when SAP has finished.'],
  [Code.staleReference, 'The link to the SAP session was lost. Call sap_list_connections, then sap_connect_existing.'],
]);

/** What to tell the assistant about an expected failure; nothing for a fault of ours. */
export function explain(error: unknown): string | undefined {
  if (error instanceof SapError || error instanceof LinkError) return error.message;
  if (error instanceof OutcomeUnknown) {
    return `Outcome unknown: the action was sent and its result was lost. ${error.message} It may have taken effect. Do not repeat it before checking in SAP.`;
  }
  if (!(error instanceof ComError)) return undefined;
  if (isGone(error)) return 'The SAP session has been closed. Call sap_list_connections, then sap_connect_existing.';
  const number = error.code < 0 ? `0x${(error.code >>> 0).toString(16)}` : error.code;
  return `${MEANINGS.get(error.code) ?? error.message} (SAP GUI error ${number})`;
}
