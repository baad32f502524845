import { join } from 'node:path';
import { Tokens } from '../mcp/http/tokens.ts';
import { homeFolder } from './home.ts';

export const tokens = new Tokens(join(homeFolder(), 'tokens'));

/** Only the token goes to stdout, so that a script can take it. */
export function add(name: string): void {
  console.log(tokens.add(name));
  console.error(`Send it as "Authorization: Bearer TOKEN". It is kept in ${tokens.fileOf(name)}`);
}

export function list(): void {
  for (const name of tokens.names) console.log(`${name}\t${tokens.fileOf(name)}`);
}

export function remove(name: string): void {
  tokens.remove(name);
}
