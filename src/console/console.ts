import type { AuditLog } from '../work/audit.ts';
import { Stopped } from '../work/operation.ts';
import type { OpenQuestion } from '../work/question.ts';
import { Board, type Client, type Watched } from './board.ts';
import type { Command } from './messages.ts';
import { Screens } from './screens.ts';
import type { OpenBrowser, Site } from './site.ts';

export interface Settings {
  /** Without it, the console is turned off. */
  openBrowser?: OpenBrowser;
  showsScreens: boolean;
  audit: AuditLog;
  warn: (problem: string) => void;
}

/** The local page on which a person watches the work, answers its questions and stops it. */
export class Console {
  private readonly board = new Board();
  private isStopped = false;
  private site?: Promise<Site>;

  constructor(private readonly settings: Settings) {}

  /** Call it as soon as the operation is made: after Stop, it is cancelled before it begins. */
  watch(operation: Watched, client: Client): void {
    this.board.add(operation, client);
    // Neither a client's dialog nor a terminal can show a picture.
    operation.on('pause', () => operation.question?.picture && void this.open());
    if (!this.isStopped) return;
    operation.cancel(new Stopped());
    // Only a page can resume.
    void this.open();
  }

  forget(client: Client): void {
    this.board.forget(client);
  }

  /** For a question of a watched operation. Ends when it has an answer, or no page is there to give one. */
  async ask({ closed }: OpenQuestion): Promise<void> {
    if (!closed.aborted && (await this.open())) await (await this.site)?.whileAttended(closed);
  }

  /** Starts a browser unless a page is in view. Gives whether there is a page. */
  async open(): Promise<boolean> {
    const { openBrowser, warn } = this.settings;
    if (!openBrowser) return false;
    try {
      await (await (this.site ??= this.listen())).show(openBrowser);
      return true;
    } catch (error) {
      warn(`The console did not open. ${(error as Error).message}`);
      return false;
    }
  }

  private async listen(): Promise<Site> {
    const { Site } = await import('./site.ts');
    const { board, settings } = this;
    const screens = new Screens(settings.showsScreens);
    return Site.listen({
      obey: (command) => this.obey(command),
      state: (isInView) => {
        const { questions, activities, clients } = board;
        if (isInView) screens.refresh(clients, questions);
        return { isStopped: this.isStopped, questions, activities, screens: screens.of(clients) };
      },
    });
  }

  private obey(command: Command): void {
    if (command.type === 'answer') return this.board.answer(command);
    if (this.isStopped === (command.type === 'stop')) return;
    this.isStopped = command.type === 'stop';
    void this.settings.audit.note({ event: command.type, channel: 'console' });
    if (this.isStopped) for (const operation of this.board.unfinished) operation.cancel(new Stopped());
  }
}
