import { z } from 'zod';
import { parseCommand, startCommand } from '../../guard/command.ts';
import { activeKeys, isKeyActive, sendKey, startTransaction } from '../../sap/actions/press.ts';
import type { Driver } from '../../sap/driver.ts';
import { Refusal } from '../../sap/errors.ts';
import { keyName, virtualKey } from '../../sap/keys.ts';
import { range } from '../../sap/tables/table.ts';
import { sessionInfo } from '../core/connection.ts';
import { json, tool } from '../tool.ts';
import { classic, declinable, type Result, SoftError, soften } from './define.ts';
import { screenResult } from './screen.ts';

const KEYS = [...range(0, 22), 23, 24, 71, 84, 86];
const KEY_NAMES = [...KEYS.map(keyName), 'Back', 'Refresh', 'Execute', 'Save', 'Cancel'];

const getSessionInfo = tool({
  name: 'sap_get_session_info',
  toolsets: ['classic'],
  access: 'read',
  description: 'System, client, user and transaction of the session.',
  input: z.strictObject({}),
  run: async (_, { client, work }) => json(sessionInfo(await client.binding.describe(work))),
});

const getScreenInfo = classic({
  name: 'sap_get_screen_info',
  access: 'read',
  description: 'Transaction, title, status message and any popup.',
  input: z.strictObject({}),
  run: (_, driver) => screenResult(driver),
});

function opensSession(tcode: string): boolean {
  const command = parseCommand(startCommand(tcode));
  return command.kind === 'transaction' && command.newSession;
}

const executeTransaction = classic({
  name: 'sap_execute_transaction',
  access: 'write',
  description: 'Start a transaction. /oCODE opens and attaches a new session; /n leaves.',
  input: z.strictObject({ tcode: z.string().trim().min(1) }),
  switches: ({ tcode }) => opensSession(tcode),
  async run({ tcode }, driver, { client, work }) {
    const text = startCommand(tcode);
    const command = parseCommand(text);
    if (command.kind === 'sessions' || text === '/*') throw new Refusal(`${text} needs a transaction code after it.`);
    const transaction = text.replace(/^\/?[no*]\s*/i, '');
    if (!opensSession(tcode)) {
      const failure = await startTransaction(driver, text).then(() => ({}), soften);
      return { transaction, ...failure, screen: await screenResult(driver) };
    }
    if (await client.binding.openSession(driver, text)) {
      return { transaction, screen: await client.binding.drive(work, screenResult), new_session_bound: true };
    }
    const error =
      `No new session showed ${transaction}, so work stays in this one. ${driver.screen.message?.text ?? ''}`.trim();
    return { transaction, error, screen: await screenResult(driver), new_session_bound: false };
  },
});

const sendKeyTool = classic({
  name: 'sap_send_key',
  access: 'write',
  description: 'Send a key to the top window.',
  input: z.strictObject({ key: z.enum(KEY_NAMES) }),
  async run({ key }, driver) {
    const vkey = virtualKey(key);
    await assertActive(driver, vkey, { vkey, window: `wnd[${driver.whereabouts.level}]` });
    await declinable({ key }, () => sendKey(driver, vkey));
    return { vkey, screen: await screenResult(driver) };
  },
});

export async function assertActive(driver: Driver, vkey: number, keys: Result = {}): Promise<void> {
  if (await isKeyActive(driver, vkey)) return;
  throw new SoftError(`${keyName(vkey)} is not active on this screen.`, {
    ...keys,
    available_keys: (await activeKeys(driver, KEYS)).map(keyName),
    screen: await screenResult(driver),
  });
}

export const NAVIGATION = [getSessionInfo, getScreenInfo, executeTransaction, sendKeyTool];
