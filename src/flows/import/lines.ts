// VBScript as tokens and statements. Nothing here evaluates anything.

export interface Token {
  kind: 'word' | 'string' | 'number' | 'sign';
  /** A string without its quotes. */
  text: string;
}

export interface Statement {
  line: number;
  tokens: Token[];
}

/** Blanks and comments, a line's end, a string, a number, a word, anything else. */
const TOKEN =
  /[^\S\r\n]+|'[^\r\n]*|rem\b[^\r\n]*|(?<end>(?:_[^\S\r\n]*)?(?:\r\n?|\n))|"(?<string>(?:[^"\r\n]|"")*)(?<closed>")?|(?<number>\d+)|(?<word>[a-z]\w*)|(?<sign>.)/gisu;

/** Stops at the first statement past `most`. */
export function statementsOf(script: string, most: number): Statement[] {
  const statements: Statement[] = [];
  let tokens: Token[] = [];
  let line = 1;
  const add = (kind: Token['kind'], text: string): void => {
    if (tokens.push({ kind, text }) === 1) statements.push({ line, tokens });
  };
  for (const match of script.matchAll(TOKEN)) {
    if (statements.length > most) break;
    const { end, string, closed, number, word, sign } = match.groups ?? {};
    if (end) line++;
    // All that follows "If … Then" on its line depends on it, colons included.
    if (end ? !end.startsWith('_') : sign === ':' && !is(tokens[0], 'if')) tokens = [];
    else if (string !== undefined) add('string', string.replaceAll('""', '"'));
    else if (number) add('number', number);
    else if (word) add('word', word);
    else if (sign) add('sign', sign);
    if (string !== undefined && !closed) add('sign', '"');
  }
  return statements;
}

export function is(token: Token | undefined, text: string): boolean {
  return token !== undefined && token.kind !== 'string' && token.text.toLowerCase() === text;
}

/** In lower case, a blank between tokens, and `"` for a string: for telling kinds of statement apart. */
export function shapeOf(tokens: Token[]): string {
  return tokens.map(({ kind, text }) => (kind === 'string' ? '"' : text.toLowerCase())).join(' ');
}

/** Without its values, any of which could be a password. */
export function outlineOf(tokens: Token[]): string {
  const parts = tokens.map(({ kind, text }, index) => {
    const shown = kind === 'number' ? '…' : kind !== 'string' ? text : text.startsWith('wnd[') ? `"${text}"` : '"…"';
    const isTight = index === 0 || /^[.(),]$/.test(shown) || is(tokens[index - 1], '.') || is(tokens[index - 1], '(');
    return isTight ? shown : ` ${shown}`;
  });
  return parts.join('');
}

/** The parts between the given signs, outside parentheses. */
export function split(tokens: Token[], ...signs: string[]): Token[][] {
  const parts: Token[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    depth += Number(is(token, '(')) - Number(is(token, ')'));
    if (depth === 0 && signs.some((sign) => is(token, sign))) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts;
}

export interface Chain {
  /** In lower case. The first is empty where the statement begins with a dot, inside `With`. */
  names: string[];
  /** What stands in parentheses after each name. */
  args: Token[][][];
  rest: Token[];
}

/** `a.b(1).c rest` */
export function chainOf(tokens: Token[]): Chain {
  const chain: Chain = { names: [], args: [], rest: [] };
  let at = 0;
  do {
    const name = tokens[at]?.kind === 'word' ? tokens[at++]?.text : undefined;
    chain.names.push(name?.toLowerCase() ?? '');
    const start = at;
    for (let depth = Number(is(tokens[at], '(')); depth > 0 && ++at < tokens.length; )
      depth += Number(is(tokens[at], '(')) - Number(is(tokens[at], ')'));
    chain.args.push(at > start + 1 ? split(tokens.slice(start + 1, at), ',') : []);
    if (at >= tokens.length && at > start) return { ...chain, names: [], rest: tokens };
    if (at > start) at++;
  } while (is(tokens[at], '.') && ++at);
  return { ...chain, rest: tokens.slice(at) };
}
