import { z } from 'zod';
import type { Binding } from '../../sap/binding.ts';
import {
  type Connection,
  noSession,
  OFF_ON_SERVER,
  type OpenSession,
  SAP_LOGON,
  shownTitle,
} from '../../sap/desktop.ts';
import { json, tool } from '../tool.ts';

const optionalText = z.string().nullable().default(null);

export const listConnections = tool({
  name: 'sap_list_connections',
  toolsets: ['core', 'classic'],
  description: 'List the open SAP connections and sessions, in SAP Logon and Business Client.',
  access: 'read',
  input: z.strictObject({}),
  async run(_, { client }) {
    const connections = await client.binding.services.desktop.connections();
    const note = connections.length === 0 ? noSession(connections).message : undefined;
    return json({
      connections: connections.map((connection, index) => connectionResult(connection, index, client.binding)),
      note,
    });
  },
});

export const connectExisting = tool({
  name: 'sap_connect_existing',
  toolsets: ['core', 'classic'],
  description: 'Attach to an open session, by indexes or by system (DEV or DEV/100). Not needed when only one is open.',
  access: 'read',
  input: z.strictObject({
    connection_index: z.int().default(0),
    session_index: z.int().default(0),
    system: optionalText,
  }),
  async run({ connection_index, session_index, system }, { client, work }) {
    const open = await client.binding.attach(
      work,
      system ? { system } : { connection: connection_index, session: session_index },
    );
    return json({ ...sessionInfo(open), chosen_by: open.chosenBy });
  },
});

export const connect = tool({
  name: 'sap_connect',
  toolsets: ['core', 'classic'],
  description:
    "Open an SAP Logon entry by its exact name and log on. A password comes only from the server's settings; never ask for one.",
  access: 'read',
  annotations: { readOnlyHint: false },
  input: z.strictObject({
    system_description: z.string(),
    client: optionalText,
    user: optionalText,
    language: optionalText,
  }),
  async run({ system_description, client, user, language }, context) {
    const data = { client: client ?? undefined, user: user ?? undefined, language: language ?? undefined };
    return json(sessionInfo(await context.client.binding.connect(context.work, system_description, data)));
  },
});

export const disconnect = tool({
  name: 'sap_disconnect',
  toolsets: ['core', 'classic'],
  description: 'Let go of the session. Closes it only if sap_connect opened it.',
  access: 'read',
  annotations: { readOnlyHint: false, destructiveHint: true },
  input: z.strictObject({}),
  async run(_, { client, work }) {
    const { wasAttached, wasOpen, closed } = await client.binding.disconnect(work);
    if (!wasAttached) return json({ released: false, reason: 'No session is attached.' });
    return json({
      released: true,
      was_connected: wasOpen,
      action: closed ? 'closed' : wasOpen ? 'detached' : 'none',
      closed_sessions: closed || undefined,
    });
  },
});

export function sessionInfo({ info, connection }: OpenSession): object {
  const { version } = connection.engine;
  return {
    system_name: info.system,
    system_number: String(info.systemNumber),
    client: info.client,
    user: info.user,
    language: info.language,
    transaction: info.transaction,
    program: info.program,
    screen_number: info.screen,
    session_number: info.number,
    sap_gui_version: version ? `${(version.major / 1000).toFixed(2)} PL${version.patch}` : '',
    scripting_read_only: info.readOnly,
  };
}

function connectionResult(connection: Connection, index: number, binding: Binding): object {
  const { id, description, sessions, engine, disabledByServer } = connection;
  const first = sessions[0]?.info;
  return {
    index,
    id,
    description: description || (first ? `${first.system} (${first.client})` : ''),
    session_count: sessions.length,
    sessions: sessions.map((session, index) => {
      const { id, info, error } = session;
      if (!info) return { index, error: error?.message ?? 'The session is busy.' };
      const { user, transaction, system, client, number } = info;
      const inUse = binding.isKeptFrom(binding.services.desktop.known({ ...session, info, connection })) || undefined;
      return {
        index,
        id,
        user,
        transaction,
        system,
        client,
        session_number: number,
        title: shownTitle(info, binding.services.policy),
        in_use_by_other_client: inUse,
      };
    }),
    host: engine.name === SAP_LOGON ? 'saplogon' : 'sapguiserver',
    rot_entry: engine.name,
    scripting_disabled: disabledByServer,
    note: disabledByServer ? OFF_ON_SERVER : undefined,
  };
}
