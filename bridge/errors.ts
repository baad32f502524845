/** SAP's own error numbers, and COM's HRESULTs as signed 32-bit integers. */
export const Code = {
  readOnlyProperty: 609,
  invalidWindow: 611,
  invalidArgument: 613,
  indexNotFound: 614,
  keyNotEnabled: 617,
  badIndexType: 618,
  notFoundById: 619,
  notFoundByName: 620,
  menuDisabled: 623,
  disabledByServer: 624,
  accessDenied: 633,
  imageNotSaved: 635,
  noSuchLogonEntry: 1000,
  callRejected: 0x80010001 | 0,
  /** Also a `tree` or `capture` of a session whose `Busy` is true, and a session that may be among busy ones. */
  retryLater: 0x8001010a | 0,
  staleReference: 0x80010105 | 0,
  /** Also a target whose session is not open. */
  disconnected: 0x80010108 | 0,
  unknownInterface: 0x800706b5 | 0,
  serverUnavailable: 0x800706ba | 0,
  callFailed: 0x800706be | 0,
  memberNotFound: 0x80020003 | 0,
  typeMismatch: 0x80020005 | 0,
  unknownName: 0x80020006 | 0,
  badParameterCount: 0x8002000e | 0,
  /** A target whose engine is not in the Running Object Table. */
  engineUnavailable: 0x800401e3 | 0,
} as const;

/** SAP GUI or COM answered with an error. */
export class ComError extends Error {
  constructor(
    readonly code: number,
    message: string,
  ) {
    super(message);
  }
}

/**
 * No answer came.
 * - `unavailable`: the other end could not be started, so nothing was sent.
 * - `crashed`: it ended while the request was in flight.
 * - `hung`: the deadline passed and the session is not merely busy.
 */
export class LinkError extends Error {
  constructor(
    readonly kind: 'unavailable' | 'crashed' | 'hung',
    message: string,
  ) {
    super(message);
  }
}

/** A request that changes something was sent and its answer was lost. It is never sent again. */
export class OutcomeUnknown extends Error {}
