import type { Target } from '../../bridge/protocol.ts';
import { Lock } from '../work/lock.ts';
import { History } from './history.ts';
import { Masks } from './masking.ts';
import type { Identity } from './screen/model.ts';
import { Refs } from './screen/refs.ts';
import type { Siblings } from './siblings.ts';
import { Trail } from './steps/trail.ts';

/** The one client that works in a session. */
export interface Holder {
  /** Whether its client has gone, so that another may have the session. */
  hasGone(): boolean;
  giveUp(): void;
}

/** What is remembered of one SAP session between calls, whichever client makes them. */
export class Session {
  readonly lock = new Lock();
  readonly refs = new Refs();
  readonly trail = new Trail();
  holder?: Holder;
  /** Known once the user has logged on. */
  identity?: Identity;
  /** Column titles and the like, by control. They cost a call each, and last until the next action. */
  readonly metadata = new Map<string, unknown>();

  constructor(
    readonly target: Target,
    /** The server lets scripts read and nothing else, not even scroll. */
    readonly scriptingReadOnly: boolean,
    readonly siblings: Siblings,
    readonly history = new History(),
    readonly masks = new Masks(),
  ) {}

  /** For an onlooker: it withholds and masks the same, and what is read through it leaves no trace here. */
  fork(): Session {
    const fork = new Session(this.target, true, this.siblings, this.history.fork(), this.masks.fork());
    fork.identity = this.identity;
    return fork;
  }
}
