export type Command =
  | { kind: 'none' }
  /** `/n` or `/o` alone. */
  | { kind: 'leave' | 'sessions' }
  /** `code` is what a policy calls it: `EX`, `END` or `/I`. */
  | { kind: 'log-off'; code: string }
  /** `runs`: it may go past the first screen by itself, as `/*X` and `DYNP_OKCODE` do. */
  | { kind: 'transaction'; code: string; newSession: boolean; runs: boolean }
  | { kind: 'key'; vkey: number }
  /** On the menu screen this is a transaction too. */
  | { kind: 'function'; code: string };

const PREFIX = /^(\/[NO*]|\*)\s*/;
const KEY = /^\/\d{1,2}$/;
/** A namespace has three characters or more, which tells `/OPT/X` from `/o/X`. */
const NAMESPACED = /^\/[A-Z0-9_]{3,}\//;

/** What SAP makes of text in the command field. */
export function parseCommand(text: string): Command {
  let rest = text
    .trim()
    .toUpperCase()
    .replace(/^[=\s]+/, '');
  if (!rest) return { kind: 'none' };
  if (KEY.test(rest)) return { kind: 'key', vkey: Number(rest.slice(1)) };

  let prefixes = '';
  while (!(prefixes && NAMESPACED.test(rest))) {
    const prefix = PREFIX.exec(rest)?.[0];
    if (!prefix) break;
    prefixes += prefix;
    rest = rest.slice(prefix.length);
  }
  const code = rest.split(/[\s;]/, 1)[0] ?? '';
  if (/^\/I\d*$/.test(code)) return { kind: 'log-off', code: '/I' };
  if (!prefixes) return { kind: 'function', code: rest };
  if (code === 'EX' || code === 'END') return { kind: 'log-off', code };
  const newSession = prefixes.includes('/O');
  if (!rest) return { kind: newSession ? 'sessions' : 'leave' };
  return { kind: 'transaction', code, newSession, runs: prefixes.includes('*') || rest.includes('DYNP_OKCODE') };
}

/** The command that starts a transaction given with or without its prefix. */
export function startCommand(transaction: string): string {
  const text = transaction.trim();
  return PREFIX.test(text.toUpperCase()) && !NAMESPACED.test(text.toUpperCase()) ? text : `/n${text}`;
}

/** A code or pattern as policies compare it, without prefixes. Nothing if it is neither. */
export function policyCode(text: string): string | undefined {
  const trimmed = text.trim().toUpperCase();
  // A leading star is a pattern here, and /OPT/X is no /o.
  const command = /^(\*|\/\w{3,}\/)/.test(trimmed) ? undefined : parseCommand(trimmed);
  const code = !command ? trimmed : 'code' in command && trimmed.endsWith(command.code) ? command.code : '';
  if (command?.kind === 'log-off') return command.code;
  return /^\/?[\w*?][^\s/;,\]]*(\/[^\s/;,\]]+)*$/.test(code) && !KEY.test(code) ? code : undefined;
}

/** Whether a field's name suggests that it starts transactions, as the command field does. */
export function takesCommands(name: string): boolean {
  return /^(okcode(field|input)|transaction|command)$|(okcd|okcode|tcode)$|(command|transaction)code/.test(
    name.toLowerCase().replace(/[^a-z0-9]/g, ''),
  );
}
