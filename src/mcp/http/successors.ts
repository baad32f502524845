import type { Peer } from '../peer.ts';
import { MOST_CLIENTS } from './clients.ts';
import type { Service } from './era.ts';

const RELEASED =
  'Nothing was done. The server has let go of the SAP session, profile and confirmation points of this client, as it does for one that is idle. Attach the right session with sap_connect_existing or sap_connect, and set again what you had set.';

/** A client that starts afresh after losing its state must not go on unawares in whichever system is open. */
export class Successors {
  private readonly expected = new Set<string>();

  constructor(private readonly service: Service) {}

  expect(key: string): void {
    const [oldest = ''] = this.expected;
    if (this.expected.size >= MOST_CLIENTS) this.expected.delete(oldest);
    this.expected.add(key);
  }

  newPeer(key: string): Peer {
    const peer = this.service.newPeer();
    if (this.expected.delete(key)) peer.whyDetached = RELEASED;
    return peer;
  }
}
