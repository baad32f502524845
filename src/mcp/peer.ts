import type { Rights } from '../guard/rights.ts';
import type { Calls } from './calls.ts';

/** One MCP client. Only its rights exist before its first tool call, so that connecting loads nothing. */
export class Peer {
  private started?: Promise<Calls>;

  constructor(
    readonly rights: Rights,
    private readonly start: (rights: Rights) => Promise<Calls>,
  ) {}

  calls(): Promise<Calls> {
    return (this.started ??= this.start(this.rights));
  }

  /** Ends its work, and closes the SAP sessions that were opened for it. */
  async release(): Promise<void> {
    await (await this.started)?.release();
  }
}
