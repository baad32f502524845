import type { Work } from '../work/operation.ts';
import type { Connection, OpenSession } from './desktop.ts';
import { approvedOnly, Refusal } from './errors.ts';

/** Lets the person choose among `offered`. */
export async function pickSession(work: Work, connections: Connection[], offered: OpenSession[]): Promise<OpenSession> {
  const options = offered.map(({ id, connection, info }) => ({
    value: `${connections.indexOf(connection)}/${connection.sessions.findIndex((session) => session.id === id)}`,
    title: `${info.system} (${info.number}), client ${info.client}, ${info.user}, ${info.transaction}: ${info.title}`,
  }));
  const question = { point: 'attach', message: 'Which SAP session may the assistant work in?', options };
  const response = await work.ask(question);
  if (response.answer === 'unreachable') {
    throw new Refusal(
      'The user chooses the session, and this client does not support elicitation. Ask in the chat which system is meant, and pass it as system.',
    );
  }
  const { choice } = approvedOnly(response, question);
  const picked = offered[options.findIndex(({ value }) => value === choice)];
  if (picked) return picked;
  throw new Refusal('The answer named none of the sessions, so nothing was attached.');
}
