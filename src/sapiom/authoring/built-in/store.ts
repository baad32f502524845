export type Shared = Record<string, unknown>;

export interface TypedContextStore<State extends Shared> {
  get<Key extends keyof State>(key: Key): State[Key] | undefined;
  set<Key extends keyof State>(key: Key, value: State[Key]): void;
  has(key: keyof State): boolean;
  snapshot(): Partial<State>;
}

const LIMIT_BYTES = 262_144;

/** `ctx.shared`, with the limits that the cloud puts on it. */
export class InMemoryContextStore<State extends Shared = Shared> implements TypedContextStore<State> {
  private state: Partial<State>;

  constructor(initial: Partial<State> = {}) {
    this.state = { ...initial };
  }

  get<Key extends keyof State>(key: Key): State[Key] | undefined {
    return this.has(key) ? this.state[key] : undefined;
  }

  set<Key extends keyof State>(key: Key, value: State[Key]): void {
    const next = { ...this.state, [key]: value };
    requireStorable(next);
    this.state = next;
  }

  has(key: keyof State): boolean {
    return Object.hasOwn(this.state, key);
  }

  snapshot(): Partial<State> {
    return { ...this.state };
  }
}

export function requireStorable(state: object): void {
  const actualBytes = Buffer.byteLength(serialized(state));
  if (actualBytes <= LIMIT_BYTES) return;
  throw Object.assign(new Error(`ctx.shared would hold ${actualBytes} bytes of JSON, and takes ${LIMIT_BYTES}.`), {
    name: 'CtxSharedSizeLimitExceededError',
    code: 'CTX_SHARED_SIZE_LIMIT_EXCEEDED',
    actualBytes,
    limitBytes: LIMIT_BYTES,
  });
}

function serialized(state: object): string {
  try {
    return JSON.stringify(state);
  } catch (cause) {
    throw Object.assign(new Error(`ctx.shared takes JSON values only. ${String(cause)}`), {
      name: 'CtxSharedSerializationError',
      code: 'CTX_SHARED_SERIALIZATION_FAILED',
    });
  }
}
