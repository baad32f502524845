/** A failure with one of the codes that callers of the Sapiom tools branch on. */
export class SapiomError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly more: { step?: string; hint?: string; docsUrl?: string } = {},
  ) {
    super(message);
  }
}
