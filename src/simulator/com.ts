// The simulator as COM sees it. The in-process dispatcher and the COM stand-in both work through this alone.

export type ComValue = string | number | boolean | null | string[] | Uint8Array | ComObject;

export interface ComObject {
  /** Objects of one class have the same members: `GuiButton`, or `GuiShell.GridView` for a control. */
  readonly className: string;
  /** Member names ignore case. This is name resolution, and does not count as a call. */
  has(member: string): boolean;
  /**
   * One COM call. `get` reads a property or calls a method; `put` writes `args[0]`. Throws `ComError`. A call that
   * takes time returns a promise.
   */
  invoke(member: string, kind: 'get' | 'put', args: ComValue[]): ComValue | Promise<ComValue>;
}

export interface ComDesktop {
  /** The Running Object Table, by display name. */
  runningObjects(): Map<string, ComObject>;
  /** The number of `invoke` calls so far. */
  readonly calls: number;
}
