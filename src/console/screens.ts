import type { Environment } from '../sap/driver.ts';
import { explain, Refusal } from '../sap/errors.ts';
import { glance } from '../sap/glance.ts';
import type { Session } from '../sap/session.ts';
import { Operation, type Work } from '../work/operation.ts';
import type { Client } from './board.ts';
import type { Asked, Shown } from './messages.ts';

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
  private readonly next = new WeakMap<Session, { at: number; occasion: string }>();
  private readonly underWay = new WeakSet<Session>();

  constructor(private readonly isOn: boolean) {}

  of(clients: Map<Client, string>): Shown[] {
    return [...clients].flatMap(([{ binding }, client]) => {
      const view = binding.attached && (this.isOn ? this.views.get(binding.attached) : NOT_SHOWN);
      return view ? { ...view, client } : [];
    });
  }

  /** Starts the glances that are due. A question that comes or goes makes its client's due at once. */
  refresh(clients: Map<Client, string>, questions: Asked[]): void {
    if (!this.isOn) return;
    for (const [{ binding }, name] of clients) {
      const session = binding.attached;
      if (!session || this.underWay.has(session)) continue;
      const occasion = questions.find(({ client }) => client === name)?.id ?? '';
      const next = this.next.get(session);
      if (next?.occasion === occasion && next.at > performance.now()) continue;
      this.underWay.add(session);
      new Operation('the console', async (work) => {
        const startedAt = performance.now();
        await this.renew(binding.services, session, work);
        const pause = Math.max((performance.now() - startedAt) * PAUSE_FACTOR, SHORTEST_PAUSE_MS);
        this.next.set(session, { at: performance.now() + Math.min(pause, LONGEST_PAUSE_MS), occasion });
        this.underWay.delete(session);
      });
    }
  }

  private async renew(environment: Environment, session: Session, work: Work): Promise<void> {
    try {
      const seen = await glance(environment, session, work);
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
    }
  }
}
