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

/** The same failure, with a hint about what had been done before it. */
export function withHint(error: unknown, hint: string): unknown {
  if (!(error instanceof SapiomError)) return error;
  const { code, message, more } = error;
  return new SapiomError(code, message, { ...more, hint: [more.hint, hint].filter(Boolean).join('\n') });
}
