import { Binding, type Services } from '../sap/binding.ts';
import type { Driver } from '../sap/driver.ts';
import { explain, SapError } from '../sap/errors.ts';
import type { Session } from '../sap/session.ts';

export interface Crew {
  /** Counting the one that is already there. */
  wanted: number;
  /** Where a new session starts. */
  transaction: string;
  use(session: Session): Promise<void>;
  note(text: string): void;
}

/** Works in `first`'s session and in as many new ones as SAP allows, and closes those afterwards. */
export async function inSessions(first: Driver, services: Services, crew: Crew): Promise<void> {
  const noting = (what: string) => (error: Error) => {
    if (!first.work.signal.aborted) crew.note(`${what}. ${explain(error) ?? error.message}`);
  };
  const opened: Binding[] = [];
  const seen = new Set<string>();
  const openFrom = async (driver: Driver): Promise<Binding | undefined> => {
    if (opened.length + 1 >= crew.wanted) return undefined;
    const [own] = driver === first ? await driver.session.siblings.list() : [];
    if (own?.connection.sessions.some(({ info }) => !info))
      throw new SapError("One of the user's sessions is busy, and could be taken for the new one.");
    const binding = new Binding(services);
    if (await binding.openSession(driver, `/o${crew.transaction}`, true, seen)) return opened[opened.push(binding) - 1];
    crew.note(`SAP opened no further session, so ${opened.length + 1} of ${crew.wanted} worked.`);
    return undefined;
  };
  // Each opens the next and then sets to work. Two that opened at once could not tell whose window came.
  const workFrom = async (driver: Driver): Promise<void> => {
    const next = await openFrom(driver).catch(noting('No further session was opened'));
    const others = next?.drive(first.work, workFrom).catch(noting('A session failed'));
    await crew.use(driver.session).finally(() => others);
  };
  try {
    await workFrom(first);
  } finally {
    for (const binding of opened)
      await binding.disconnect().catch((error: Error) => crew.note(`A session could not be closed. ${error.message}`));
  }
}
