import { parseCommand } from '../guard/command.ts';
import { isMenuTransaction } from '../guard/standard.ts';
import type { Work } from '../work/operation.ts';
import { Batch } from './batch.ts';
import { type Choice, chooseSession } from './choice.ts';
import {
  type Connection,
  type Desktop,
  isSession,
  listSessions,
  noSession,
  OFF_ON_SERVER,
  type OpenSession,
  openSessions,
  SAP_LOGON,
} from './desktop.ts';
import { Driver, type Environment } from './driver.ts';
import { isGone, Refusal, SapError } from './errors.ts';
import type { Logon, LogonData } from './logon.ts';
import { poll } from './poll.ts';
import type { Identity } from './screen/model.ts';
import type { Holder, Session } from './session.ts';

const NEW_WINDOW_WAIT_MS = 15_000;
/** After a message, which most likely says that no more sessions are allowed. */
const UNLIKELY_WINDOW_WAIT_MS = 2000;
const IN_USE =
  'Another client of this server is working in that SAP session. Choose another with sap_list_connections and sap_connect_existing, open one with sap_connect, or ask the user to have the other client call sap_disconnect.';
const TAKEN =
  'Nothing was done. While this client was away, another took over its SAP session. Choose one with sap_connect_existing.';

export interface Services extends Environment {
  desktop: Desktop;
  logon: Logon;
}

/** One client's hold on SAP: the session that it works in, and those that were opened for it. */
export class Binding implements Holder {
  hasGone = (): boolean => false;
  onTaken?: () => void;
  /** Stays set when the session closes, so that work never moves to another system unasked. */
  private session?: Session;
  private opened: Session[] = [];
  /** After a disconnect, the only session left may be another system's. */
  private attachesByItself = true;
  private wasTaken = false;

  constructor(readonly services: Services) {}

  /** Runs `use` with the session to itself and its screen freshly read. With one session open, it attaches first. */
  async drive<T>(work: Work, use: (driver: Driver) => Promise<T>): Promise<T> {
    const session = this.session ?? (await this.attachToOnly(work));
    return session.lock.hold(work, async () => {
      const driver = new Driver(this.services, session, work);
      await driver.look();
      await driver.witness?.arrived(driver);
      return use(driver);
    });
  }

  async attach(work: Work, choice: Choice): Promise<OpenSession & { chosenBy: string }> {
    await this.services.bridge.recover();
    const { desktop, rights } = this.services;
    const { open, chosenBy } = await chooseSession(work, desktop, choice, rights.points.has('attach'));
    this.bind(open);
    // A session stays listed after its link has dropped; only reading its screen tells.
    await this.drive(work, async () => {});
    await this.noteAttached(open, chosenBy);
    return { ...open, chosenBy };
  }

  get attached(): Session | undefined {
    return this.session;
  }

  /** Who is logged on in the attached session, as last seen. */
  get identity(): Identity | undefined {
    return this.session?.identity;
  }

  /** Opens an SAP Logon entry and logs on as far as the configured data allows. */
  async connect(work: Work, entry: string, data: LogonData): Promise<OpenSession> {
    const { desktop, logon } = this.services;
    if (!(await desktop.engines()).some(({ name }) => name === SAP_LOGON)) {
      throw new SapError(
        'SAP Logon is not running, and only it can open a connection. Ask the user to start it, or use sap_connect_existing.',
      );
    }
    const batch = new Batch();
    const connection = batch.root.call('OpenConnection', entry, true);
    const id = connection.get('Id');
    await desktop.tellEngine(SAP_LOGON, batch);
    connection.check();

    // Logging on can change what names the session, so it is found by its connection both times.
    const adopt = async (): Promise<OpenSession> => {
      const open = this.bind(await this.firstSessionOf(id.text, work));
      this.opened.push(desktop.session(open));
      return open;
    };
    await adopt();
    try {
      await this.drive(work, (driver) => logon.send(driver, data));
    } catch (error) {
      if (!isGone(error)) throw error;
    }
    await adopt();
    await this.drive(work, (driver) => logon.finish(driver, data));
    return adopt();
  }

  /** The attached session, as SAP GUI lists it now. */
  describe(work: Work): Promise<OpenSession> {
    return this.drive(work, async ({ session }) => {
      const open = await this.listing(session);
      if (open) return open;
      throw new SapError('The SAP session is busy. Try again when SAP has finished.');
    });
  }

  /** Sends `/oCODE` and attaches the session that it opens, if one appears. It is ours if the one that opened it is. */
  async openSession(driver: Driver, text: string, isOurs = this.opened.includes(driver.session)): Promise<boolean> {
    const { session, work } = driver;
    const before = new Set((await session.siblings.list()).map(({ info }) => info.number));
    const batch = new Batch();
    batch.root.call('SendCommand', text);
    await driver.act({ kind: 'command', text }, batch);

    const command = parseCommand(text);
    const only = (sessions: OpenSession[]): OpenSession | undefined =>
      sessions.length === 1 ? sessions[0] : undefined;
    // The user may open a window meanwhile. Theirs shows the menu; ours may show what a parameter transaction calls.
    const started = await poll(
      work,
      async () => {
        const fresh = (await session.siblings.list()).filter(({ info }) => !before.has(info.number));
        return (
          only(fresh.filter(({ info }) => 'code' in command && info.transaction === command.code)) ??
          only(fresh.filter(({ info }) => !isMenuTransaction(info.transaction)))
        );
      },
      driver.screen.message ? UNLIKELY_WINDOW_WAIT_MS : NEW_WINDOW_WAIT_MS,
    );
    if (!started) return false;
    session.siblings.know(started);
    if (isOurs) this.opened.push(this.services.desktop.session(started));
    this.bind(started);
    return true;
  }

  /** Lets go of the session, and closes those that are ours. With `work`, it waits for what is running in them. */
  async disconnect(work?: Work): Promise<{ wasAttached: boolean; closed: number }> {
    let closed = 0;
    for (const own of new Set(this.opened.toReversed())) {
      if (await (work ? own.lock.hold(work, () => this.close(own)) : this.close(own))) closed++;
    }
    const wasAttached = this.session !== undefined;
    this.hold(undefined);
    this.opened = [];
    if (wasAttached) this.attachesByItself = false;
    return { wasAttached, closed };
  }

  /** Whether the attached session still exists. */
  async isOpen(): Promise<boolean> {
    return this.session !== undefined && (await this.listing(this.session)) !== undefined;
  }

  giveUp(): void {
    this.hold(undefined);
    this.wasTaken = true;
    this.onTaken?.();
  }

  isKeptFrom(session: Session | undefined): boolean {
    return session?.holder !== undefined && session.holder !== this && !session.holder.hasGone();
  }

  private async close(session: Session): Promise<boolean> {
    const open = await this.listing(session);
    if (!open || (session.holder ?? this) !== this) return false;
    const batch = new Batch();
    const closing = batch.find(open.connection.id).call('CloseSession', open.id);
    await this.services.desktop.tellEngine(open.connection.engine.name, batch);
    closing.check();
    return true;
  }

  private async listing(session: Session): Promise<OpenSession | undefined> {
    const connections = await this.services.desktop.connections().catch((error) => {
      // SAP GUI has ended, or cannot be scripted any more.
      if (error instanceof SapError) return [];
      throw error;
    });
    return openSessions(connections).find((open) => isSession(open, session));
  }

  private bind(open: OpenSession): OpenSession {
    this.hold(this.services.desktop.session(open));
    return open;
  }

  /** Two clients in one session would each act on a screen that the other has changed. */
  private hold<S extends Session | undefined>(session: S): S {
    if (this.isKeptFrom(session)) throw new SapError(IN_USE);
    if (session?.holder !== this) session?.holder?.giveUp();
    if (this.session) this.session.holder = undefined;
    if (session) session.holder = this;
    this.wasTaken = false;
    this.session = session;
    return session;
  }

  private noteAttached({ id, info: { system, client, user } }: OpenSession, chosen_by: string): Promise<void> {
    return this.services.audit.note({ event: 'attach', system, client, user, session: id, chosen_by });
  }

  private async attachToOnly(work: Work): Promise<Session> {
    if (this.wasTaken) throw new SapError(TAKEN);
    if (!this.attachesByItself) throw new SapError('Not connected. Call sap_connect_existing or sap_connect.');
    const { desktop, rights } = this.services;
    if (rights.points.has('attach'))
      throw new Refusal('Not connected to SAP. The user chooses the session: call sap_connect_existing.');
    let connections: Connection[] = [];
    const only = await poll(work, async () => {
      connections = await desktop.connections();
      const sessions = connections.flatMap(({ sessions }) => sessions);
      if (sessions.length > 1)
        throw new SapError(
          `Several SAP sessions are open. Choose one with sap_connect_existing. ${listSessions(connections)}`,
        );
      if (!sessions[0]?.busy && !sessions[0]?.info) throw noSession(connections);
      return openSessions(connections)[0];
    });
    if (!only) throw noSession(connections);
    // A call that began at the same time may have attached it.
    if (this.session) return this.session;
    const session = this.hold(desktop.session(only));
    await this.noteAttached(only, 'only');
    return session;
  }

  private async firstSessionOf(connectionId: string, work: Work): Promise<OpenSession> {
    const open = await poll(work, async () => {
      const all = await this.services.desktop.connections();
      const own = all.filter(({ id, engine }) => engine.name === SAP_LOGON && id === connectionId);
      if (own[0]?.disabledByServer) throw new SapError(OFF_ON_SERVER);
      return openSessions(own)[0];
    });
    if (open) return open;
    throw new SapError('The connection opened, but no session appeared. Ask the user to look at SAP Logon.');
  }
}
