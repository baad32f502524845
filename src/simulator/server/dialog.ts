// The server's side of one session: its stack of screens, and the dialog step that moves between them.
import type { Options } from '../options.ts';
import { frame } from './frame.ts';
import { Key } from './keys.ts';
import { Notation } from './notation.ts';
import { debuggerScreen, obey } from './ok-codes.ts';
import { type Command, descendants, type Dynpro, type Screen, type Widget } from './screen.ts';
import { commandsOf } from './status.ts';
import { type Logon, START_MENU, type System } from './system.ts';
import { type Message, message, Refusal, type Text, translate } from './text.ts';
import { checkRequired, input, output } from './transport.ts';

const noSuchTransaction = message('S343(S#)', [
  'Transaction &1 does not exist',
  'Transaktion &1 existiert nicht',
  'トランザクション &1 は登録されていません',
]);

type Work = Pick<Command, 'run' | 'exit'>;

export class Dialog {
  readonly system: System;
  readonly options: Options;
  readonly notation: Notation;
  /** Each step destroys the screen's elements. */
  steps = 0;
  /** Steps, and the requests that controls make on their own. */
  requests = 0;
  transaction = '';
  message: Message | undefined;
  windows: Widget[] = [];
  /** Where the application put the cursor, or the user has since. */
  cursor: Widget | undefined;
  debugging = false;

  private stack: { dynpro: Dynpro; transaction: string }[] = [];
  /** The main window's screen, then the popups over it. */
  private shown: Screen[] = [];
  private commands: Command[] = [];
  /** The work that a warning holds back until the next Enter. */
  private held: Work | undefined;
  private readonly warned = new Set<string>();

  constructor(
    readonly logon: Logon,
    readonly number: number,
  ) {
    this.system = logon.system;
    this.options = logon.system.options;
    this.notation = new Notation(this.options);
  }

  get screen(): Pick<Screen, 'program' | 'number' | 'popup' | 'check' | 'cursor'> {
    return this.shown.at(-1) ?? { program: 'SAPMSYST', number: 0 };
  }

  /** Everything in the active window. */
  get widgets(): Widget[] {
    return descendants(this.windows.at(-1));
  }

  say(text: Text): string {
    return translate(text, this.logon.language);
  }

  // What programs do.

  /** The screen may belong to another transaction, which ends when it is left. */
  call(dynpro: Dynpro, transaction = this.transaction): void {
    this.transaction = transaction;
    this.stack.push({ dynpro, transaction });
  }

  /** Replaces the current screen. */
  show(dynpro: Dynpro): void {
    this.stack.pop();
    this.call(dynpro);
  }

  leave(): void {
    this.stack.pop();
    const below = this.stack.at(-1);
    if (below) this.transaction = below.transaction;
    else this.start(START_MENU);
  }

  /** Drops the current transaction without asking. */
  start(code: string): boolean {
    const transaction = this.system.transactions.get(code);
    if (!transaction) {
      if (this.transaction !== START_MENU) this.start(START_MENU);
      this.message = noSuchTransaction(code);
      return false;
    }
    this.transaction = code;
    this.stack = [];
    // A transaction may open a popup as it starts, which then lies over its first screen.
    const dynpro = transaction(this);
    this.stack.unshift({ dynpro, transaction: this.transaction });
    return true;
  }

  /** Stops the step the first time, and lets it pass once the user has answered with Enter. */
  warn(warning: Message, field?: string, record?: object): void {
    const text = this.say(warning.text);
    if (this.warned.has(text)) return;
    this.warned.add(text);
    throw new Refusal(warning, field, record);
  }

  commit(key: string): void {
    this.system.log({ event: 'commit', transaction: this.transaction, key });
  }

  // What the front end sends.

  command(matches: (command: Command) => boolean): Command | undefined {
    return this.commands.find((command) => command.run && matches(command));
  }

  allows(key: number): boolean {
    return this.command((command) => command.key === key) !== undefined;
  }

  press(key: number): void {
    const typed = this.widgets.find(({ type }) => type === 'GuiOkCodeField')?.props.Text;
    const okCode = key === Key.enter && typeof typed === 'string' ? typed.trim() : '';
    if (okCode !== '') return this.enterCode(okCode);
    this.step((key === Key.enter && this.held) || (this.command((command) => command.key === key) ?? {}));
  }

  enterCode(okCode: string): void {
    obey(this, okCode.trim());
  }

  /** One round trip. */
  step(work: Work): void {
    this.steps++;
    this.requests++;
    this.message = undefined;
    const { widgets } = this;
    const edited = widgets.some(({ props, binding }) => binding && props.Modified);
    if (work !== this.held || edited) this.warned.clear();
    this.held = undefined;
    const badInput = input(widgets, this.notation);
    const refusal = badInput && !work.exit ? badInput : this.attempt(work, widgets);
    if (refusal) this.message = refusal.reason;
    if (refusal?.reason.type === 'W') this.held = work;
    // After bad input the screen comes back as it was typed, without being rebuilt.
    this.display(refusal !== undefined && refusal === badInput);
    if (refusal?.field) this.blame(refusal);
  }

  private attempt(work: Work, widgets: Widget[]): Refusal | undefined {
    try {
      if (!work.exit) {
        for (const { control } of widgets) control?.flush();
        checkRequired(widgets);
        this.screen.check?.();
      }
      if (this.debugging && !work.exit) this.call(debuggerScreen(this, work.run));
      else work.run?.();
      return undefined;
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    }
  }

  protected display(asTyped: boolean): void {
    const before = this.screen;
    if (!asTyped) this.shown = this.build();
    const commands = this.shown.map((screen) => commandsOf(this, screen));
    this.commands = commands.at(-1) ?? [];
    this.windows = this.shown.map((screen, index) => frame(screen, index, commands[index] ?? [], this.message));
    const { widgets, screen, cursor } = this;
    const sameScreen = screen.program === before.program && screen.number === before.number;
    this.cursor =
      widgets.find(({ id }) => sameScreen && !screen.cursor && id === cursor?.id) ??
      widgets.find(({ id }) => id === screen.cursor) ??
      widgets.find(({ binding, props }) => binding && props.Changeable) ??
      widgets.find(({ pick, control }) => pick ?? control);
  }

  private build(): Screen[] {
    const screens: Screen[] = [];
    for (const { dynpro } of this.stack.toReversed()) {
      const screen = dynpro();
      output(descendants(screen.body), this.notation);
      screens.unshift(screen);
      if (!screen.popup) break;
    }
    return screens;
  }

  private blame({ field, record, reason }: Refusal): void {
    const inputs = this.widgets.filter(({ binding }) => binding);
    const culprit = inputs.find(
      ({ binding }) => binding?.field.name === field && (!record || binding?.values === record),
    );
    if (!culprit) return;
    this.cursor = culprit;
    culprit.props.Highlighted = true;
    if (reason.type !== 'E' || this.options['after-error'] !== 'locked') return;
    for (const other of inputs) other.props.Changeable &&= other === culprit;
  }
}
