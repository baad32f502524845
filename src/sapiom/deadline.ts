/** In place of `AbortSignal.timeout`, which Node 20 collects as garbage once only `AbortSignal.any` holds it. */
export function withDeadline(signal: AbortSignal, ms: number): AbortSignal {
  const deadline = new AbortController();
  setTimeout(() => deadline.abort(), ms).unref();
  return AbortSignal.any([signal, deadline.signal]);
}
