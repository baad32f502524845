import { setTimeout as delay } from 'node:timers/promises';
import type { Work } from '../work/operation.ts';
import { Batch } from './batch.ts';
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
import { isGone, SapError } from './errors.ts';
import type { Logon, LogonData } from './logon.ts';
import type { Session } from './session.ts';

const SESSION_WAIT_MS = 30_000;
const POLL_MS = 100;

export interface Services extends Environment {
  desktop: Desktop;
  logon: Logon;
}

export type Choice = { system: string } | { connection: number; session: number };

/** One client's hold on SAP: the session that it works in, and those that were opened for it. */
export class Binding {
  /** Stays set when the session closes, so that work never moves to another system unasked. */
  private session?: Session;
  private opened: Session[] = [];

  constructor(readonly services: Services) {}

  /** Runs `use` with the session to itself and its screen freshly read. With one session open, it attaches first. */
  async drive<T>(work: Work, use: (driver: Driver) => Promise<T>): Promise<T> {
    const session = this.session ?? (await this.attachToOnly(work));
    return session.lock.hold(work, async () => {
      const driver = new Driver(this.services, session, work);
      await driver.look();
      return use(driver);
    });
  }

  async attach(work: Work, choice: Choice): Promise<OpenSession> {
    await this.services.bridge.recover();
    const connections = await this.services.desktop.connections();
    if (openSessions(connections).length === 0) throw noSession(connections);
    const open = this.bind(
      'system' in choice ? named(connections, choice.system) : indexed(connections, choice.connection, choice.session),
    );
    // A session stays listed after its link has dropped; only reading its screen tells.
    await this.drive(work, async () => {});
    return open;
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

  /** Lets go of the session. Only what `connect` opened is closed. */
  async disconnect(): Promise<{ wasAttached: boolean; closed: number }> {
    const { session, opened } = this;
    this.session = undefined;
    this.opened = [];
    let closed = 0;
    for (const own of new Set(opened.toReversed())) {
      const open = openSessions(await this.services.desktop.connections()).find((open) => isSession(open, own));
      if (!open) continue;
      const batch = new Batch();
      const closing = batch.find(open.connection.id).call('CloseSession', open.id);
      await this.services.desktop.tellEngine(open.connection.engine.name, batch);
      closing.check();
      closed++;
    }
    return { wasAttached: session !== undefined, closed };
  }

  private bind(open: OpenSession): OpenSession {
    this.session = this.services.desktop.session(open);
    return open;
  }

  private async attachToOnly(work: Work): Promise<Session> {
    const { desktop } = this.services;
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
    return (this.session ??= desktop.session(only));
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

async function poll<T>({ signal }: Work, attempt: () => Promise<T | undefined>): Promise<T | undefined> {
  const giveUpAt = Date.now() + SESSION_WAIT_MS;
  for (;;) {
    const found = await attempt();
    if (found || Date.now() > giveUpAt) return found;
    await delay(POLL_MS, undefined, { signal });
  }
}

function named(connections: Connection[], name: string): OpenSession {
  const [system, client] = name.trim().toUpperCase().split('/');
  const matches = openSessions(connections).filter(
    ({ info }) => info.system === system && (!client || info.client === client),
  );
  if (matches[0] && matches.length === 1) return matches[0];
  throw new SapError(
    `${matches.length === 0 ? 'No session matches' : 'Several sessions match'} ${JSON.stringify(name)}. ${listSessions(connections)}`,
  );
}

function indexed(connections: Connection[], connectionIndex: number, sessionIndex: number): OpenSession {
  const connection = connections[connectionIndex];
  const session = connection?.sessions[sessionIndex];
  if (connection?.disabledByServer) throw new SapError(OFF_ON_SERVER);
  if (connection && session?.info) return { ...session, info: session.info, connection };
  const problem = session ? 'That session cannot be read just now.' : 'There is no session at those indexes.';
  throw new SapError(`${problem} ${listSessions(connections)}`);
}
