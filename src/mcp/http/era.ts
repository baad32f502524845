import type { Peer } from '../peer.ts';
import type { Offer } from '../server.ts';
import { MOST_CLIENTS } from './clients.ts';
import { refusal } from './refusal.ts';

export interface Service {
  offer: Offer;
  newPeer(): Peer;
  onError(this: void, error: unknown): void;
}

/** A request that has passed every check. */
export interface Admitted {
  request: Request;
  body: unknown;
  /** The digest of its bearer token. Empty without one. */
  owner: string;
}

export function serverFull(): Response {
  const message = `The server has ${MOST_CLIENTS} clients, and takes another when one of them leaves or has been idle.`;
  return refusal(503, message, { headers: { 'Retry-After': '60' } });
}
