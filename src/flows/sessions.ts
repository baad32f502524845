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

/** Works in `driver`'s session and in as many new ones as SAP allows, and closes those afterwards. */
export async function inSessions(driver: Driver, services: Services, crew: Crew): Promise<void> {
  const noting = (what: string) => (error: Error) => crew.note(`${what}. ${explain(error) ?? error.message}`);
  const opened: Binding[] = [];
  // All are opened before any works, since a busy session does not say which one it is.
  const open = async (): Promise<void> => {
    while (opened.length + 1 < crew.wanted) {
      const [{ connection } = { connection: undefined }] = await driver.session.siblings.list();
      if (connection?.sessions.some(({ info }) => !info))
        throw new SapError("One of the user's sessions is busy, and could be taken for the new one.");
      const binding = new Binding(services);
      if (!(await binding.openSession(driver, `/o${crew.transaction}`, true)))
        return crew.note(`SAP opened no further session, so ${opened.length + 1} of ${crew.wanted} worked.`);
      opened.push(binding);
    }
  };
  await open().catch(noting('No further session was opened'));
  await Promise.all([
    crew.use(driver.session),
    ...opened.map((binding) =>
      binding.drive(driver.work, ({ session }) => crew.use(session)).catch(noting('A session failed')),
    ),
  ]);
  for (const binding of opened) await binding.disconnect().catch(noting('A session could not be closed'));
}
