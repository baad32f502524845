// Opening and closing SAP sessions, which SAP GUI shows as windows.
import { parseCommand } from '../guard/command.ts';
import { isMenuTransaction } from '../guard/standard.ts';
import type { Work } from '../work/operation.ts';
import { Batch } from './batch.ts';
import { type Desktop, isSession, OFF_ON_SERVER, type OpenSession, openSessions, SAP_LOGON } from './desktop.ts';
import type { Driver } from './driver.ts';
import { SapError } from './errors.ts';
import { poll } from './poll.ts';
import type { Session } from './session.ts';

const NEW_WINDOW_WAIT_MS = 15_000;
/** After a message, which most likely says that no more sessions are allowed. */
const UNLIKELY_WINDOW_WAIT_MS = 2000;

/** Opens an SAP Logon entry, and gives the connection's ID. */
export async function openConnection(desktop: Desktop, entry: string): Promise<string> {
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
  return id.text;
}

export async function firstSessionOf(work: Work, desktop: Desktop, connectionId: string): Promise<OpenSession> {
  const open = await poll(work, async () => {
    const all = await desktop.connections();
    const own = all.filter(({ id, engine }) => engine.name === SAP_LOGON && id === connectionId);
    if (own[0]?.disabledByServer) throw new SapError(OFF_ON_SERVER);
    return openSessions(own)[0];
  });
  if (open) return open;
  throw new SapError('The connection opened, but no session appeared. Ask the user to look at SAP Logon.');
}

/**
 * Sends `/oCODE`, and tells the session that it opens from those that the user opens meanwhile. A busy session gives
 * no ID, so whoever opens several passes the same `before` each time, which collects them.
 */
export async function openWindow(
  driver: Driver,
  text: string,
  before = new Set<string>(),
): Promise<OpenSession | undefined> {
  const { session, work } = driver;
  const [sibling] = await session.siblings.list();
  const earlier = sibling?.connection.sessions ?? [];
  for (const { id } of earlier) before.add(id);
  const batch = new Batch();
  batch.root.call('SendCommand', text);
  await driver.act({ kind: 'command', text }, batch);

  const onlyNew = async (fits: (transaction: string) => boolean): Promise<OpenSession | undefined> => {
    const [first, other] = (await session.siblings.list()).filter(
      ({ id, info }) => !before.has(id) && fits(info.transaction),
    );
    // One that was busy looks new when it answers again, but adds nothing to the count.
    return first && !other && first.connection.sessions.length > earlier.length ? first : undefined;
  };
  const command = parseCommand(text);
  const { message } = driver.screen;
  const started = await poll(
    work,
    () => onlyNew((transaction) => 'code' in command && transaction === command.code),
    message ? UNLIKELY_WINDOW_WAIT_MS : NEW_WINDOW_WAIT_MS,
  );
  // A parameter transaction shows the one that it calls. Until the wait is over, that could be the user's window.
  return started ?? (message ? undefined : onlyNew((transaction) => !isMenuTransaction(transaction)));
}

/** Whether it was still there to close. */
export async function closeWindow(desktop: Desktop, session: Session): Promise<boolean> {
  const open = await listingOf(desktop, session);
  if (!open) return false;
  const batch = new Batch();
  const closing = batch.find(open.connection.id).call('CloseSession', open.id);
  await desktop.tellEngine(open.connection.engine.name, batch);
  closing.check();
  return true;
}

/** The session as SAP GUI lists it now. Nothing if it is closed or busy. */
export async function listingOf(desktop: Desktop, session: Session): Promise<OpenSession | undefined> {
  const connections = await desktop.connections().catch((error) => {
    // SAP GUI has ended, or cannot be scripted any more.
    if (error instanceof SapError) return [];
    throw error;
  });
  return openSessions(connections).find((open) => isSession(open, session));
}
