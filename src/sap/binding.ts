import { Lock } from '../work/lock.ts';
import type { Work } from '../work/operation.ts';
import { type Choice, chooseSession, onlySession } from './choice.ts';
import type { Desktop, OpenSession } from './desktop.ts';
import { Driver, type Environment } from './driver.ts';
import { isGone, Refusal, SapError } from './errors.ts';
import type { Logon, LogonData } from './logon.ts';
import type { Identity } from './screen/model.ts';
import type { Holder, Session } from './session.ts';
import { closeWindow, firstSessionOf, listingOf, openConnection, openWindow } from './windows.ts';

const IN_USE =
  'Another client of this server is working in that SAP session. Choose another with sap_list_connections and sap_connect_existing, open one with sap_connect, or ask the user to have the other client call sap_disconnect.';
const TAKEN =
  'Nothing was done. While this client was away, another took over its SAP session. Choose one with sap_connect_existing.';
const DISCONNECTED = 'Not connected. Call sap_connect_existing or sap_connect.';
const NOT_SWITCHED =
  'Nothing was done. This call waited behind one that was to attach another SAP session, and that failed.';

export interface Services extends Environment {
  desktop: Desktop;
  logon: Logon;
}

/** One client's hold on SAP: the session that it works in, and those that were opened for it. */
export class Binding implements Holder {
  hasGone = (): boolean => false;
  onTaken?: () => void;
  /** Once it has let go of a session it attaches none by itself, as the only one left may be another system's. */
  whyDetached?: string;
  /** Stays set when the session closes, so that work never moves to another system unasked. */
  private session?: Session;
  private readonly opened = new Set<Session>();
  /** How the session was found closed. SAP gives its number to the next window, which may be the user's. */
  private loss?: unknown;
  /** Calls that arrive together learn their session in order, each after any switch before it. */
  private readonly turns = new Lock();
  private turnOf?: Work;
  private failedSwitches = 0;

  constructor(readonly services: Services) {}

  /** Runs `use` with the session to itself and its screen freshly read. With one session open, it attaches first. */
  async drive<T>(work: Work, use: (driver: Driver) => Promise<T>): Promise<T> {
    const { failedSwitches } = this;
    const session = await this.inTurn(work, async () => {
      if (this.failedSwitches > failedSwitches) throw new SapError(NOT_SWITCHED);
      if (this.loss) throw this.loss;
      return this.session ?? this.attachToOnly(work);
    });
    try {
      return await session.lock.hold(work, async () => {
        const driver = new Driver(this.services, session, work);
        await driver.look();
        await driver.witness?.arrived(driver);
        return use(driver);
      });
    } catch (error) {
      if (isGone(error) && this.session === session) {
        this.loss = error;
        this.opened.delete(session);
      }
      throw error;
    }
  }

  /** For work that attaches another session. Later calls wait for it, and do not run if it fails. */
  switching<T>(work: Work, change: () => Promise<T>): Promise<T> {
    return this.inTurn(work, () =>
      change().catch((error) => {
        this.failedSwitches++;
        throw error;
      }),
    );
  }

  attach(work: Work, choice: Choice): Promise<OpenSession & { chosenBy: string }> {
    const { bridge, desktop, rights } = this.services;
    return this.switching(work, async () => {
      await bridge.recover();
      const { open, chosenBy } = await chooseSession(work, desktop, choice, rights.points.has('attach'));
      this.hold(desktop.session(open));
      // A session stays listed after its link has dropped; only reading its screen tells.
      await this.drive(work, async () => {});
      await this.noteAttached(open, chosenBy);
      return { ...open, chosenBy };
    });
  }

  get attached(): Session | undefined {
    return this.session;
  }

  /** Who is logged on in the attached session, as last seen. */
  get identity(): Identity | undefined {
    return this.session?.identity;
  }

  /** Opens an SAP Logon entry and logs on as far as the configured data allows. */
  connect(work: Work, entry: string, data: LogonData): Promise<OpenSession> {
    const { desktop, logon } = this.services;
    return this.switching(work, async () => {
      const credentials = logon.credentialsFor(data);
      const connection = await openConnection(desktop, entry);
      // Logging on can change what names the session, so it is found by its connection each time.
      const adopt = async (): Promise<OpenSession> => {
        const open = await firstSessionOf(work, desktop, connection);
        this.opened.add(this.hold(desktop.session(open)));
        return open;
      };
      await adopt();
      await logon.attempt(work, credentials, (step) => adopt().then(() => this.drive(work, step)));
      return adopt();
    });
  }

  /** The attached session, as SAP GUI lists it now. */
  describe(work: Work): Promise<OpenSession> {
    return this.drive(work, async ({ session }) => {
      const open = await listingOf(this.services.desktop, session);
      if (open) return open;
      throw new SapError('The SAP session is busy. Try again when SAP has finished.');
    });
  }

  /** Sends `/oCODE` and attaches the session that it opens, if one appears. It is ours if the one that opened it is. */
  async openSession(
    driver: Driver,
    text: string,
    isOurs = this.opened.has(driver.session),
    seen?: Set<string>,
  ): Promise<boolean> {
    const started = await openWindow(driver, text, seen);
    if (!started) {
      this.failedSwitches++;
      return false;
    }
    driver.session.siblings.know(started);
    const session = this.hold(this.services.desktop.session(started));
    if (isOurs) this.opened.add(session);
    return true;
  }

  /** Lets go of the session, and closes those that are ours. With `work`, it waits for what is running in them. */
  disconnect(work?: Work): Promise<{ wasAttached: boolean; wasOpen: boolean; closed: number }> {
    const { desktop } = this.services;
    const close = async (own: Session): Promise<boolean> => (own.holder ?? this) === this && closeWindow(desktop, own);
    const leave = async (): ReturnType<Binding['disconnect']> => {
      const { session, loss } = this;
      const wasOpen = Boolean(session && !loss && (await listingOf(desktop, session).catch(() => undefined)));
      let closed = 0;
      for (const own of [...this.opened].toReversed()) {
        if (await (work ? own.lock.hold(work, () => close(own)) : close(own))) closed++;
      }
      this.hold(undefined);
      this.opened.clear();
      if (session) this.whyDetached = DISCONNECTED;
      return { wasAttached: session !== undefined, wasOpen, closed };
    };
    return work ? this.switching(work, leave) : leave();
  }

  giveUp(): void {
    this.hold(undefined);
    this.whyDetached = TAKEN;
    this.onTaken?.();
  }

  isKeptFrom(session: Session | undefined): boolean {
    return session?.holder !== undefined && session.holder !== this && !session.holder.hasGone();
  }

  private inTurn<T>(work: Work, use: () => Promise<T>): Promise<T> {
    if (this.turnOf === work) return use();
    return this.turns.hold(work, () => {
      this.turnOf = work;
      return use().finally(() => (this.turnOf = undefined));
    });
  }

  /** Two clients in one session would each act on a screen that the other has changed. */
  private hold<S extends Session | undefined>(session: S): S {
    if (this.isKeptFrom(session)) throw new SapError(IN_USE);
    if (session?.holder !== this) session?.holder?.giveUp();
    if (this.session) this.session.holder = undefined;
    if (session) session.holder = this;
    this.loss = undefined;
    this.session = session;
    return session;
  }

  private noteAttached({ id, info: { system, client, user } }: OpenSession, chosen_by: string): Promise<void> {
    return this.services.audit.note({ event: 'attach', system, client, user, session: id, chosen_by });
  }

  private async attachToOnly(work: Work): Promise<Session> {
    if (this.whyDetached) throw new SapError(this.whyDetached);
    const { desktop, rights } = this.services;
    if (rights.points.has('attach'))
      throw new Refusal('Not connected to SAP. The user chooses the session: call sap_connect_existing.');
    const only = await onlySession(work, desktop);
    const session = this.hold(desktop.session(only));
    await this.noteAttached(only, 'only');
    return session;
  }
}
