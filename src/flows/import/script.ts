// Sorts a script's statements into calls on screen elements, plumbing, and the rest.
import { shortId } from '../../sap/screen/elements.ts';
import { type Chain, chainOf, is, type Statement, shapeOf, split, type Token } from './lines.ts';
import { type Value, Variables } from './values.ts';

/** `findById(id).getAbsoluteRow(3).selected = true` has the member `getabsoluterow.selected=` and two arguments. */
export interface Call {
  id: string;
  member: string;
  args: Value[];
}

/** A statement that gives no step. Unless it `isHarmless`, the steps then do something else than the script. */
export class Unread {
  constructor(
    readonly reason: string,
    readonly isHarmless = false,
  ) {}
}

const PREAMBLE_IF = /^if (not )?isobject \( \w+ \) then$/;
const PLUMBING = /^(dim|option|wscript \. (connectobject|sleep))\b/;
const ATTACHING = /^set \w+ = (getobject \( " \)|\w+)( \. (getscriptingengine( \( \))?|children \( \d+ \)))*$/;
const OPENING = /^(if .* then$|select case\b|((public|private) )?(sub|function|property|class)\b)/;
const CLOSING = /^(end (if|select|sub|function|property|class|with)|next|loop|wend)\b/;
const LOOP = /^(for|do|while)\b/;
const TELLING = /^(msgbox|wscript \. echo)\b/;
const ASSIGNMENT = /^(?:const )?\w+ = /;
const DEEPEST = 100;

/** `branch`: what is inside may or may not run. */
type Block = { kind: 'plain' | 'branch' | 'loop' | 'with'; subject?: Subject };

/** A session, and an element in it unless `id` is empty. */
interface Subject {
  session: string;
  id: string;
}

export class Script {
  private readonly variables = new Variables();
  private readonly elements = new Map<string, Subject>();
  private readonly blocks: Block[] = [];
  /** The one that the first call went to. */
  private session?: string;

  get isTooDeep(): boolean {
    return this.blocks.length > DEEPEST;
  }

  /** Nothing for plumbing. */
  read({ tokens: all }: Statement): Call | Unread | undefined {
    const tokens = is(all[0], 'call') ? all.slice(1) : all;
    const shape = shapeOf(tokens);
    if (tokens.some((token) => is(token, '"'))) return new Unread('A quote is not closed.');
    if (PLUMBING.test(shape)) return undefined;
    if (CLOSING.test(shape)) return void this.blocks.pop();
    if (PREAMBLE_IF.test(shape) && !this.session) return void this.blocks.push({ kind: 'plain' });
    if (OPENING.test(shape)) {
      this.blocks.push({ kind: 'branch' });
      return new Unread('Conditions and procedures are not imported.', true);
    }
    if (/^(else|elseif .* then|case\b.*)$/.test(shape)) {
      this.blocks.splice(-1, 1, { kind: 'branch' });
      return new Unread('Conditions and procedures are not imported.', true);
    }
    if (LOOP.test(shape)) {
      this.blocks.push({ kind: 'loop' });
      for (const { text } of tokens.slice(1, is(tokens[1], 'each') ? 3 : 2)) this.variables.assign(text);
      return new Unread('A loop. The steps hold its body once; a flow repeats for each row of a sheet.');
    }
    if (is(tokens[0], 'with'))
      return void this.blocks.push({ kind: 'with', subject: this.whole(chainOf(tokens.slice(1))) });
    if (TELLING.test(shape)) return new Unread('A flow shows no messages of its own.', true);
    if (shape.startsWith('on error ')) return new Unread('A flow always stops at an error.', true);
    if (ASSIGNMENT.test(shape)) return this.assign(is(tokens[0], 'const') ? tokens.slice(1) : tokens);
    if (/^set \w+ = /.test(shape)) return this.setObject(tokens, shape);
    if (this.isIn('branch') || is(tokens[0], 'if')) {
      for (const [at, { text }] of tokens.entries()) if (is(tokens[at + 1], '=')) this.variables.assign(text);
      return new Unread('It runs only under a condition or in a procedure. An "if" step can take its place.');
    }
    return this.callOf(chainOf(tokens));
  }

  private isIn(kind: Block['kind']): boolean {
    return this.blocks.some((block) => block.kind === kind);
  }

  private assign([variable, , ...value]: Token[]): Unread | undefined {
    const name = variable?.text ?? '';
    this.variables.assign(name, this.isIn('branch') || this.isIn('loop') ? undefined : value);
    if (this.readsSap(value)) return new Unread('It reads from SAP. A "read" or "expect" step can take its place.');
    if (variable && typeof this.variables.valueOf([variable]) !== 'object') return undefined;
    return new Unread('The value is computed. Where it is typed, a placeholder stands for it.', true);
  }

  private readsSap(tokens: Token[]): boolean {
    return tokens.some(
      (token) => is(token, 'findbyid') || is(token, this.session ?? 'session') || this.isElement(token),
    );
  }

  private isElement({ kind, text }: Token): boolean {
    return kind === 'word' && this.elements.has(text.toLowerCase());
  }

  private setObject(tokens: Token[], shape: string): Unread | undefined {
    const name = tokens[1]?.text.toLowerCase() ?? '';
    const subject = this.isIn('branch') ? undefined : this.whole(chainOf(tokens.slice(3)));
    this.elements.delete(name);
    if (subject?.id) return void this.elements.set(name, subject);
    if (shape.endsWith('= nothing') || (ATTACHING.test(shape) && !this.session)) return undefined;
    if (name === this.session) return new Unread('It moves to another session, and a flow works in one.');
    return new Unread('It makes an object, and a flow has none.', true);
  }

  private callOf(chain: Chain): Call | Unread {
    const { subject, used } = this.subjectOf(chain);
    const { names, args, rest } = chain;
    if (!subject?.id || used >= names.length)
      return new Unread(
        names.includes('findbyid') ? 'Its element ID is computed.' : 'It is no call on an element of the screen.',
      );
    this.session ??= subject.session;
    if (subject.session !== this.session) return new Unread('It works in another session, and a flow works in one.');
    const assigns = is(rest[0], '=');
    const given = [...args.slice(used).flat(), ...(assigns ? [rest.slice(1)] : rest.length ? split(rest, ',') : [])];
    if (given.some((tokens) => this.readsSap(tokens))) return new Unread('Its value is read from SAP.');
    const member = names.slice(used).join('.') + (assigns ? '=' : '');
    return { id: subject.id, member, args: given.map((tokens) => this.variables.valueOf(tokens)) };
  }

  private whole(chain: Chain): Subject | undefined {
    const { subject, used } = this.subjectOf(chain);
    return used === chain.names.length && chain.rest.length === 0 ? subject : undefined;
  }

  /** What a chain begins with, and how many of its names say that. */
  private subjectOf({ names, args }: Chain): { subject?: Subject; used: number } {
    const [root = ''] = names;
    const inWith = this.blocks.findLast(({ kind }) => kind === 'with')?.subject;
    const subject = root ? (this.elements.get(root) ?? { session: root, id: '' }) : inWith;
    if (!subject || args[0]?.length) return { used: 0 };
    if (names[1] !== 'findbyid') return { subject, used: 1 };
    const id = this.variables.valueOf(args[1]?.[0] ?? []);
    const whole = typeof id === 'string' ? [subject.id, shortId(id)].filter(Boolean).join('/') : '';
    return { subject: /^wnd\[\d\](\/|$)/.test(whole) ? { ...subject, id: whole } : undefined, used: 2 };
  }
}
