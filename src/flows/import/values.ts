import { is, shapeOf, split, type Token } from './lines.ts';

const LONGEST_TEXT = 200_000;
const CONSTANTS = new Map<string, Literal>([
  ['true', true],
  ['false', false],
  ['vbcr', '\r'],
  ['vblf', '\n'],
  ['vbcrlf', '\r\n'],
  ['vbnewline', '\r\n'],
  ['vbtab', '\t'],
  ['vbnullstring', ''],
]);

export type Literal = string | number | boolean;

/** Only running the script would tell. `variable` stays the same object until the variable is assigned again. */
export interface Computed {
  variable?: string;
}

export type Value = Literal | Computed;

/** The script's variables, as far as their values stand in the script. */
export class Variables {
  private readonly values = new Map<string, Value>(CONSTANTS);

  assign(variable: string, tokens?: Token[]): void {
    const value = tokens ? this.valueOf(tokens) : {};
    this.values.set(variable.toLowerCase(), typeof value === 'object' ? { variable } : value);
  }

  /** Of literals, variables, and texts joined by `&` or `+`. */
  valueOf(tokens: Token[]): Value {
    const parts = split(tokens, '&', '+').map((part) => this.operand(part));
    if (parts.length === 1) return parts[0] ?? {};
    const adds = tokens.some((token) => is(token, '+'));
    let text = '';
    for (const part of parts) {
      if (typeof part !== 'string' && (adds || typeof part !== 'number')) return {};
      text += part;
      if (text.length > LONGEST_TEXT) return {};
    }
    return text;
  }

  private operand(tokens: Token[]): Value {
    const [token, more] = tokens;
    if (tokens.length <= 2 && /^(- )?\d{1,15}$/.test(shapeOf(tokens))) return Number(shapeOf(tokens).replace(' ', ''));
    if (!token || more) return {};
    if (token.kind !== 'word') return token.kind === 'string' ? token.text : {};
    if (!this.values.has(token.text.toLowerCase())) this.assign(token.text);
    return this.values.get(token.text.toLowerCase()) ?? {};
  }
}
