import { isSecret } from '../../../bridge/secrets.ts';
import { parseCommand } from '../../guard/command.ts';
import { Key } from '../../guard/standard.ts';
import { keyName, keyOfButton, VIRTUAL_KEYS } from '../../sap/keys.ts';
import { type Step, steps as stepsSchema } from '../../sap/steps/schema.ts';
import { controlSteps, signatureOf } from './controls.ts';
import { type Call, Unread } from './script.ts';
import type { Computed, Value } from './values.ts';

const COMMAND_FIELD = 'wnd[0]/tbar[0]/okcd';
const LOGON_FIELD = /(RSYST-(MANDT|BNAME|BCODE|LANGU)|MULTI_LOGON_OPT\d)$/;
const LOGON = new Unread('Logging on is no part of a flow, and no password is kept.', true);
/** They change only what is in view. */
const COSMETIC =
  /^(maximize|restore|iconify|resizeworkingpane(ex)?|(left|top|width|height|topnode|firstvisible(row|column|line)|dockerpixelsize|sashposition|columns\.elementat\.width)=|ensurevisiblehorizontalitem|setcol(umnwidth|size)|setrowsize|setselectionindexes|collapsenode)$/;
/** A cell of a table control, step loop or list. */
const CELL = /\[\d+,\d+\]$/;
const NAMED_FIELD = /\/usr\/(?:.*\/)?(?:c?txt|chk|rad|cmb)([^/[\]]+)$/;
const NAMED_BUTTON = /\/usr\/(?:.*\/)?((?:btn|tabp)[^/[\]]+)$/;
/** They do the same in whichever field the cursor is. */
const BLIND_KEYS = new Set<number>([Key.enter, Key.back, Key.execute, Key.save, Key.cancel, Key.exit]);

/** Turns calls into steps, in order. */
export class Translation {
  readonly steps: Step[] = [];
  /** By the value that each stands for. */
  readonly placeholders = new Map<Computed, string>();
  private focus?: string;
  private menuButton?: string;
  private isLoggingOn = false;
  /** The window that the latest step typed in, and the field behind each of its targets. */
  private typing?: { window: string; ids: Map<string, string> };

  take(call: Call): Unread | undefined {
    const { id, member, args } = call;
    if (LOGON_FIELD.test(id)) this.isLoggingOn = true;
    if (member === 'setfocus' || member === 'caretposition=') return void (this.focus = id);
    if (COSMETIC.test(member)) return undefined;
    if (LOGON_FIELD.test(id)) return LOGON;
    if (isSecret(id) && member === 'text=') return new Unread('It types a password, which is never kept.');
    for (const arg of args) {
      if (typeof arg === 'string' && arg.includes('\uFFFD'))
        return new Unread('Its text is not UTF-8. Set sheet.encoding to the code page, such as windows-1252.');
      if (typeof arg === 'string' && arg.includes('{{'))
        return new Unread('Its text would be taken for a placeholder.');
    }
    return this.translate(call);
  }

  private translate(call: Call): Unread | undefined {
    const { id, member, args } = call;
    const [first, second, third] = args;
    const signature = signatureOf(call);
    if (/^(text|key)= (string|number|object)$/.test(signature)) return this.type(id, first);
    if (/^selected= (boolean|number)$/.test(signature)) return this.type(id, Boolean(first));
    if (signature === 'select' && /\/rad[^/]+$/.test(id)) return this.type(id, true);
    if (signature === 'select' || signature === 'press') return this.press(id, keyOfButton(id));
    if (signature === 'sendvkey number' && VIRTUAL_KEYS.includes(Number(first))) return this.press(id, Number(first));
    if (signature === 'close' && /^wnd\[[1-9]\]$/.test(id)) return this.press(id, Key.cancel);
    const row = { table: id, where: {}, index: Number(first) };
    if (/^getabsoluterow.selected= number (boolean|number)$/.test(signature))
      return this.add({ row: { ...row, select: Boolean(second) } });
    if (/^modify(cell number string (string|number|object)|checkbox number string boolean)$/.test(signature))
      return this.add({ row: { ...row, set: { [second as string]: this.inputOf(third, second as string) } } });
    if (/^(press(toolbar)?contextbutton string|contextmenu)$/.test(signature))
      return void (this.menuButton = first as string | undefined);
    if (signature === 'selectcontextmenuitem string')
      return this.add({ control: { id, do: 'menu', code: first as string, button: this.menuButton } });
    const steps = controlSteps(call);
    if (steps) return steps.length > 0 ? this.add(...steps) : undefined;
    const isComputed = args.some((arg) => typeof arg === 'object');
    return new Unread(isComputed ? 'An argument is computed.' : `No step does ${member.replace('=', '')} like this.`);
  }

  private type(id: string, value?: Value): Unread | undefined {
    const name = NAMED_FIELD.exec(id)?.[1];
    const input = this.inputOf(value, name ?? /(?:c?txt|cmb)([^/[]+)[^/]*$/.exec(id)?.[1] ?? 'Text');
    const [window = ''] = id.split('/');
    const { typing, focus } = this;
    const fields = typing?.window === window ? this.steps.at(-1)?.set : undefined;
    // Two fields of one name are told apart by their IDs.
    const namesake = fields && name ? typing?.ids.get(name) : undefined;
    const target = !name || (namesake && namesake !== id) ? id : name;
    const problem = refusal([{ set: { [target]: input } }]);
    if (problem) return problem;
    if (!fields || !typing || Object.hasOwn(fields, target)) {
      this.add({ set: { [target]: input } });
      this.typing = { window, ids: new Map([[target, id]]) };
      this.focus = focus;
      return undefined;
    }
    const earlier = Object.entries(fields).map(([key, old]) => [namesake && key === name ? namesake : key, old]);
    this.steps.splice(-1, 1, { set: { ...(namesake ? Object.fromEntries(earlier) : fields), [target]: input } });
    typing.ids.set(target, id);
    return undefined;
  }

  private inputOf(value: Value = '', field: string): string | boolean {
    if (typeof value !== 'object') return typeof value === 'boolean' ? value : String(value).replace(/\r\n?/g, '\n');
    let name = this.placeholders.get(value);
    if (!name) {
      const wanted = value.variable ?? field.replace(/[{}]/g, '');
      const taken = new Set([...this.placeholders.values()].map((other) => other.toLowerCase()));
      name = wanted;
      for (let count = 2; taken.has(name.toLowerCase()); count++) name = `${wanted} ${count}`;
      this.placeholders.set(value, name);
    }
    return `{{${name}}}`;
  }

  /** A button, tab or menu item, or with the ID of a window a key. */
  private press(id: string, vkey?: number): Unread | undefined {
    const [window = ''] = id.split('/');
    const { focus } = this;
    if (this.isLoggingOn && vkey === Key.enter) {
      this.isLoggingOn = false;
      this.focus = undefined;
      return LOGON;
    }
    this.isLoggingOn = false;
    const command = this.typing && this.steps.at(-1)?.set?.[COMMAND_FIELD];
    if (vkey === Key.enter && typeof command === 'string' && this.startsAnew(command)) return this.start(command);

    const named = NAMED_BUTTON.exec(id)?.[1];
    const isBlind = vkey === undefined ? named !== undefined : BLIND_KEYS.has(vkey);
    const counts = focus?.startsWith(`${window}/usr/`) && (CELL.test(focus) || !isBlind);
    const on = counts && focus ? { on: NAMED_FIELD.exec(focus)?.[1] ?? focus } : {};
    if (vkey === undefined) return this.add({ click: named ?? id, ...on });
    // A key goes to the top window, so it must not answer a popup that the recording did not meet.
    const expect = window === 'wnd[0]' ? { popup: false } : { popup: true, present: window };
    const isSure = window === 'wnd[0]' && this.isTypingText(window);
    return this.add(...(isSure ? [] : [{ expect }]), { key: vkey === Key.save ? 'Save' : keyName(vkey), ...on });
  }

  /** A tick or a dropdown can bring up a popup, and a text cannot. */
  private isTypingText(window: string): boolean {
    return this.typing?.window === window && [...this.typing.ids.values()].every((id) => /\/c?txt[^/]+$/.test(id));
  }

  /** Without a prefix, a code starts a transaction only from the menu. */
  private startsAnew(command: string): boolean {
    const { kind } = parseCommand(command);
    const isAtMenu = this.steps.length === 1 || this.steps.at(-2)?.transaction?.toLowerCase() === '/n';
    if (kind === 'function') return isAtMenu && /^[\w/{]/.test(command.trim());
    return kind !== 'key' && kind !== 'none';
  }

  private start(text: string): Unread | undefined {
    const { [COMMAND_FIELD]: _, ...others } = this.steps.pop()?.set ?? {};
    this.add(...(Object.keys(others).length > 0 ? [{ set: others }] : []));
    const command = parseCommand(text);
    if (command.kind === 'log-off') return new Unread('A flow does not log off.', true);
    if (command.kind === 'sessions' || (command.kind === 'transaction' && command.newSession))
      return new Unread('It opens another session, and a flow works in one.');
    return this.add({ transaction: text.trim().replace(/^\/n(?=[\w{][^/]*$)/i, '') });
  }

  private add(...steps: Step[]): Unread | undefined {
    const problem = refusal(steps);
    if (!problem) this.steps.push(...steps);
    this.focus = this.typing = this.menuButton = undefined;
    return problem;
  }
}

function refusal(steps: Step[]): Unread | undefined {
  if (steps.length === 0 || stepsSchema.safeParse(steps).success) return undefined;
  return new Unread('An argument is out of range.');
}
