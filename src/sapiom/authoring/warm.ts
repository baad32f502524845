const IDLE_MS = 10 * 60_000;

/** Things that are slow to make, kept between calls. Whoever takes one has it alone until it is put back. */
export class Warm<T> {
  private readonly kept = new Map<string, { value: T; idle: NodeJS.Timeout }>();

  constructor(
    private readonly capacity: number,
    private readonly discard: (value: T) => void,
  ) {}

  take(key: string): T | undefined {
    const found = this.kept.get(key);
    this.kept.delete(key);
    clearTimeout(found?.idle);
    return found?.value;
  }

  put(key: string, value: T): void {
    this.drop(key);
    this.kept.set(key, { value, idle: setTimeout(() => this.drop(key), IDLE_MS).unref() });
    const [oldest = key] = this.kept.keys();
    if (this.kept.size > this.capacity) this.drop(oldest);
  }

  private drop(key: string): void {
    const value = this.take(key);
    if (value) this.discard(value);
  }
}
