import type { Rights } from '../guard/rights.ts';
import type { Calls } from './calls.ts';

/** One MCP client. Only its rights exist before its first tool call, so that connecting loads nothing. */
export class Peer {
  /** It has hung up, and may or may not come back. */
  isAway = false;
  /** Set for one that must choose its SAP session, even if only one is open. */
  whyDetached?: string;
  private started?: Promise<Calls>;
  private ready?: Calls;

  constructor(
    readonly rights: Rights,
    private readonly start: (rights: Rights) => Promise<Calls>,
  ) {}

  get hasCalled(): boolean {
    return this.started !== undefined;
  }

  get isWorking(): boolean {
    return this.ready?.isWorking === true;
  }

  calls(): Promise<Calls> {
    return (this.started ??= this.start(this.rights).then((calls) => {
      calls.makeWayWhen(() => this.isAway);
      calls.client.binding.whyDetached = this.whyDetached;
      return (this.ready = calls);
    }));
  }

  /** Ends its work, and closes the SAP sessions that were opened for it. */
  async release(): Promise<void> {
    this.isAway = true;
    await (await this.started)?.release();
  }
}
