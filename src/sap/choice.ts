import type { Work } from '../work/operation.ts';
import {
  type Connection,
  type Desktop,
  listSessions,
  noSession,
  OFF_ON_SERVER,
  type OpenSession,
  openSessions,
} from './desktop.ts';
import { approvedOnly, Refusal, SapError } from './errors.ts';
import { poll } from './poll.ts';

export type Choice = { system: string } | { connection: number; session: number };

/** Which session is meant. With `personPicks`, only a system's name that fits one session spares the question. */
export async function chooseSession(
  work: Work,
  desktop: Desktop,
  choice: Choice,
  personPicks: boolean,
): Promise<{ open: OpenSession; chosenBy: 'dialog' | 'named' | 'index' }> {
  const connections = await desktop.connections();
  if (openSessions(connections).length === 0) throw noSession(connections);
  const offered = 'system' in choice ? sessionsOf(connections, choice.system) : openSessions(connections);
  if (personPicks && !('system' in choice && offered.length <= 1))
    return { open: await unchanged(desktop, await ask(work, connections, offered)), chosenBy: 'dialog' };
  return 'system' in choice
    ? { open: named(connections, choice.system), chosenBy: 'named' }
    : { open: indexed(connections, choice.connection, choice.session), chosenBy: 'index' };
}

/** The one session that is open. If it is busy, it is waited for. */
export async function onlySession(work: Work, desktop: Desktop): Promise<OpenSession> {
  let connections: Connection[] = [];
  const only = await poll(work, async () => {
    connections = await desktop.connections();
    const [first, second] = connections.flatMap(({ sessions }) => sessions);
    if (second)
      throw new SapError(
        `Several SAP sessions are open. Choose one with sap_connect_existing. ${listSessions(connections)}`,
      );
    if (!first?.busy && !first?.info) throw noSession(connections);
    return openSessions(connections)[0];
  });
  if (only) return only;
  throw noSession(connections);
}

/** Lets the person choose among `offered`. */
async function ask(work: Work, connections: Connection[], offered: OpenSession[]): Promise<OpenSession> {
  const options = offered.map(({ id, connection, info }) => ({
    value: `${connections.indexOf(connection)}/${connection.sessions.findIndex((session) => session.id === id)}`,
    title: `${info.system} (${info.number}), client ${info.client}, ${info.user}, ${info.transaction}: ${info.title}`,
  }));
  const question = { point: 'attach', message: 'Which SAP session may the assistant work in?', options };
  const response = await work.ask(question);
  if (response.answer === 'unreachable') {
    throw new Refusal(
      'The user chooses the session, but this client does not support elicitation and no console page is open. Ask in the chat which system is meant, and pass it as system.',
    );
  }
  const { choice } = approvedOnly(response, question);
  const picked = offered[options.findIndex(({ value }) => value === choice)];
  if (picked) return picked;
  throw new Refusal('The answer named none of the sessions, so nothing was attached.');
}

/** Sessions may have closed or changed hands while the question was open. */
async function unchanged(desktop: Desktop, picked: OpenSession): Promise<OpenSession> {
  const describe = ({ id, info }: OpenSession): string =>
    JSON.stringify([id, info.systemSessionId, info.number, info.system, info.client, info.user]);
  const now = openSessions(await desktop.connections()).find((open) => describe(open) === describe(picked));
  if (now) return now;
  throw new SapError('The chosen session has changed in the meantime, so nothing was attached. Try again.');
}

function sessionsOf(connections: Connection[], name: string): OpenSession[] {
  const [system, client] = name
    .trim()
    .toUpperCase()
    .split(/\/(.*)/);
  return openSessions(connections).filter(({ info }) => info.system === system && (!client || info.client === client));
}

function named(connections: Connection[], name: string): OpenSession {
  const matches = sessionsOf(connections, name);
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
