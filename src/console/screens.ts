import { explain, Refusal } from '../sap/errors.ts';
import { glance } from '../sap/glance.ts';
import type { Session } from '../sap/session.ts';
import { Operation, type Work } from '../work/operation.ts';
import type { Client } from './board.ts';
import type { Shown } from './messages.ts';

const SHORTEST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 10_000;
/** A pause lasts this many times as long as the glance before it, which leaves the session to its work. */
const PAUSE_FACTOR = 9;
const NOT_SHOWN = { problem: 'The screen is not shown during a recording or a replay.' };
const WITHHELD = { problem: 'This transaction is blocked by the security policy, so its screen is not shown.' };

type View = Omit<Shown, 'client'>;

/** The latest view of each client's SAP session. */
export class Screens {
  private readonly views = new WeakMap<Session, View>();
  private readonly dueAt = new WeakMap<Session, number>();

  constructor(private readonly isOn: boolean) {}

  of(clients: Map<Client, string>): Shown[] {
    return [...clients].flatMap(([{ binding }, client]) => {
      const view = binding.attached && (this.isOn ? this.views.get(binding.attached) : NOT_SHOWN);
      return view ? { ...view, client } : [];
    });
  }

  /** Starts the glances that are due. */
  refresh(clients: Map<Client, string>): void {
    if (!this.isOn) return;
    for (const client of clients.keys()) {
      const session = client.binding.attached;
      if (!session || (this.dueAt.get(session) ?? 0) > performance.now()) continue;
      this.dueAt.set(session, Number.POSITIVE_INFINITY);
      new Operation('the console', (work) => this.renew(client, session, work));
    }
  }

  private async renew({ binding }: Client, session: Session, work: Work): Promise<void> {
    const startedAt = performance.now();
    try {
      const seen = await glance(binding.services, session, work);
      if (!seen) return;
      const { system, client, user, transaction, title, message } = seen.screen;
      this.views.set(session, {
        place: [`${system}/${client}`, user, transaction].filter(Boolean).join(' · '),
        title,
        message: message && { type: message.type, text: message.text },
        picture: seen.png?.toString('base64'),
        problem: seen.problem,
      });
    } catch (error) {
      const problem = explain(error) ?? 'The screen could not be read.';
      this.views.set(session, error instanceof Refusal ? WITHHELD : { problem });
    } finally {
      const pause = Math.min(
        Math.max((performance.now() - startedAt) * PAUSE_FACTOR, SHORTEST_PAUSE_MS),
        LONGEST_PAUSE_MS,
      );
      this.dueAt.set(session, performance.now() + pause);
    }
  }
}
