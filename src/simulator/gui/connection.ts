import { Code } from '../../../bridge/errors.ts';
import { raise } from '../automation/errors.ts';
import {
  action,
  ComClass,
  constants,
  type Members,
  type Place,
  property,
  query,
  type Subject,
} from '../automation/members.ts';
import type { Values } from '../server/screen.ts';
import { LOGON_SCREEN, type Logon, START_MENU, type System } from '../server/system.ts';
import type { Language } from '../server/text.ts';
import { type Element, foundById } from './element.ts';
import type { Engine } from './engine.ts';
import { Session } from './session.ts';

const MOST_SESSIONS = 6;

export class Connection implements Subject, Place, Logon {
  readonly comClass = CONNECTION;
  readonly path: string;
  readonly memory: Values = {};
  language: Language;
  user = '';
  sessions: Session[] = [];
  dropped = false;
  closed = false;
  private opening = 0;

  constructor(
    readonly engine: Engine,
    readonly index: number,
    readonly system: System,
    readonly systemSessionId: string,
  ) {
    this.path = `/app/con[${index}]`;
    this.language = system.options.language;
    system.logons.add(this);
  }

  get place(): Place {
    return this;
  }

  /** The sessions that a script gets to see. */
  get children(): Session[] {
    return this.system.options.scripting === 'off' ? [] : this.sessions;
  }

  assertAlive(): void {
    if (this.closed) raise(Code.disconnected);
  }

  find(id: string): Session | Element | undefined {
    const absolute = id.startsWith('/') ? id : `${this.path}/${id}`;
    const session = this.children.find((one) => `${absolute}/`.startsWith(`${one.id}/`));
    return session?.id === absolute ? session : session?.find(absolute);
  }

  /** Takes the lowest free number, so a new session can have the ID that a closed one had. */
  addSession(okCode?: string): Session {
    let number = 1;
    while (this.sessionNumbers().includes(number)) number++;
    const dialog = this.engine.createDialog(this, number);
    dialog.step({ exit: true, run: () => dialog.start(this.user === '' ? LOGON_SCREEN : START_MENU) });
    const session = new Session(this, dialog);
    this.sessions = [...this.sessions, session].sort((a, b) => a.dialog.number - b.dialog.number);
    this.engine.opened.push(session);
    if (okCode !== undefined) dialog.enterCode(okCode);
    return session;
  }

  openSession(okCode?: string): boolean {
    if (this.sessions.length + this.opening >= MOST_SESSIONS) return false;
    this.opening++;
    this.engine.runtime.clock.after(this.system.options['window-ms'], () => {
      this.opening--;
      if (this.sessions.length > 0) this.addSession(okCode);
    });
    return true;
  }

  sessionNumbers(): number[] {
    return this.sessions.map(({ dialog }) => dialog.number);
  }

  closeSession(number: number): void {
    for (const session of this.sessions) session.closed ||= session.dialog.number === number;
    this.sessions = this.sessions.filter(({ closed }) => !closed);
    if (this.sessions.length === 0) this.system.logons.delete(this);
  }

  /** After a logoff the connection lingers, with no sessions. */
  end(): void {
    for (const number of this.sessionNumbers()) this.closeSession(number);
  }

  close(): void {
    this.end();
    this.closed = true;
  }
}

const members: Members<Connection> = {
  ...constants({ Type: 'GuiConnection', TypeAsNumber: 11, ContainerType: true }),
  Id: property(({ path }) => path),
  Name: property(({ index }) => `con[${index}]`),
  Parent: property(({ engine }) => engine),
  Children: property(({ children }) => children),
  Sessions: property(({ children }) => children),
  Description: property(({ engine, system }) => (engine.embedded ? '' : system.entry)),
  ConnectionString: property(({ system }) => `/H/sap${system.name.toLowerCase()}.example/S/${3200 + system.number}`),
  DisabledByServer: property(({ system }) => system.options.scripting === 'off'),
  FindById: query('s?b', (self, id, raises) => foundById(self.find(id), raises)),
  CloseConnection: action('', (self) => self.close()),
  CloseSession: action('s', (self, id) => {
    const session = self.find(id);
    if (!(session instanceof Session)) raise(Code.notFoundById);
    self.closeSession(session.dialog.number);
    if (self.sessions.length === 0) self.close();
  }),
};
const CONNECTION = new ComClass('GuiConnection', members);
