import { Code } from '../../../bridge/errors.ts';
import { invalid, raise } from '../automation/errors.ts';
import type { Fault } from '../automation/faults.ts';
import {
  action,
  ComClass,
  constants,
  type Line,
  type Members,
  type Place,
  property,
  query,
  type Subject,
} from '../automation/members.ts';
import type { Dialog } from '../server/dialog.ts';
import { keyName } from '../server/keys.ts';
import { openSession, typeInto } from '../server/ok-codes.ts';
import { CLIENT } from '../server/system.ts';
import { classOf } from './classes.ts';
import type { Connection } from './connection.ts';
import { Element, findIn, foundById } from './element.ts';
import { objectTree } from './object-tree.ts';

/** What the front end still answers from its cache once the link is gone. */
const CACHED = ['Id', 'Busy', 'Info'];

export class Session implements Subject, Place, Line {
  readonly path = '';
  readonly id: string;
  readonly comClass: ComClass;
  busy: Promise<void> | undefined;
  closed = false;
  minimised: boolean;
  private mounted = { step: -1, windows: [] as Element[] };

  constructor(
    readonly connection: Connection,
    readonly dialog: Dialog,
  ) {
    this.id = `${connection.path}/ses[${dialog.number - 1}]`;
    this.comClass = connection.engine.hasObjectTree ? WITH_OBJECT_TREE : WITHOUT_OBJECT_TREE;
    this.minimised = dialog.options.window === 'minimised';
  }

  get place(): Place {
    return this;
  }

  get line(): Line {
    return this;
  }

  get requests(): number {
    return this.dialog.requests;
  }

  get windows(): Element[] {
    const { steps, windows } = this.dialog;
    if (this.mounted.step !== steps) {
      this.mounted = { step: steps, windows: windows.map((window) => new Element(this, window, classOf)) };
    }
    return this.mounted.windows;
  }

  find(id: string): Element | undefined {
    return findIn(this.windows, id.startsWith(`${this.id}/`) ? id.slice(this.id.length + 1) : id);
  }

  assertAlive(member: string): void {
    if (this.closed || (this.connection.dropped && !CACHED.includes(member))) raise(Code.disconnected);
  }

  stayBusy(ms: number): Promise<void> {
    this.busy = this.connection.engine.runtime.clock.wait(ms).then(() => (this.busy = undefined));
    return this.busy;
  }

  suffer(fault: Fault): void {
    const { clock, options } = this.connection.engine.runtime;
    if (fault === 'drop') this.connection.dropped = true;
    if (fault === 'close') this.connection.closeSession(this.dialog.number);
    if (fault === 'user') clock.after(options['user-ms'], () => this.actAsUser());
  }

  /** The person at the keyboard does what `user-does` says. It is no scripting call, so it is not logged. */
  actAsUser(): void {
    for (const deed of this.dialog.options['user-does']?.split(';') ?? []) {
      const [, field, value = ''] = /^([^=/][^=]*)=(.*)$/.exec(deed) ?? [];
      if (field === undefined) this.dialog.enterCode(deed);
      else typeInto(this.dialog, field, value);
    }
  }
}

class Info implements Subject {
  readonly comClass = INFO;
  readonly place: Place;

  constructor(
    readonly dialog: Dialog,
    readonly session: Session,
  ) {
    this.place = { path: 'Info', line: session, assertAlive: () => session.assertAlive('Info') };
  }
}

const infoMembers: Members<Info> = {
  ...constants({ MessageServer: '', Group: '', Codepage: 4110, GuiCodepage: 4110, IsLowSpeedConnection: false }),
  ...constants({ InterpretationTime: 0, RoundTrips: 1, Flushes: 0, UI_GUIDELINE: 1 }),
  ...constants({ ScriptingModeRecordingDisabled: false }),
  SystemName: property(({ dialog }) => dialog.system.name),
  SystemNumber: property(({ dialog }) => dialog.system.number),
  ApplicationServer: property(({ dialog }) => `sap${dialog.system.name.toLowerCase()}`),
  Client: property(({ dialog }) => (dialog.logon.user === '' ? '000' : CLIENT)),
  User: property(({ dialog }) => dialog.logon.user),
  Language: property(({ dialog }) => dialog.logon.language),
  Transaction: property(({ dialog }) => dialog.transaction),
  Program: property(({ dialog }) => dialog.screen.program),
  ScreenNumber: property(({ dialog }) => dialog.screen.number),
  SessionNumber: property(({ dialog }) => dialog.number),
  SystemSessionId: property(({ session }) => session.connection.systemSessionId),
  ResponseTime: property(({ dialog }) => Math.round(dialog.options['round-trip-ms'])),
  ScriptingModeReadOnly: property(({ dialog }) => dialog.options.scripting === 'read-only'),
};
const INFO = new ComClass('GuiSessionInfo', infoMembers);

const members: Members<Session> = {
  ...constants({ Type: 'GuiSession', TypeAsNumber: 12, ContainerType: true, ProgressPercent: 0, ProgressText: '' }),
  ...constants({ Record: false, TestToolMode: 0, ShowDropdownKeys: false }),
  Id: property(({ id }) => id),
  Name: property(({ dialog }) => `ses[${dialog.number - 1}]`),
  Parent: property(({ connection }) => connection),
  Children: property(({ windows }) => windows),
  ActiveWindow: property(({ windows }) => windows.at(-1)),
  Info: property((self) => new Info(self.dialog, self)),
  Busy: property(({ busy }) => busy !== undefined),
  IsActive: property((self) => self.connection.engine.activeSession === self),
  FindById: query('s?b', (self, id, raises) => foundById(self.find(id), raises)),
  StartTransaction: action('s', ({ dialog }, code) => dialog.enterCode(`/n${code}`)),
  EndTransaction: action('', ({ dialog }) => dialog.enterCode('/n')),
  SendCommand: action('s', ({ dialog }, okCode) => dialog.enterCode(okCode)),
  CreateSession: action('', ({ dialog }) => dialog.step({ exit: true, run: () => openSession(dialog) })),
  // There is no person to keep out.
  LockSessionUI: action('', () => {}),
  UnlockSessionUI: action('', () => {}),
  GetVKeyDescription: query('i', ({ dialog }, key) => dialog.say(keyName(key) ?? invalid())),
  AsStdNumberFormat: query('s', (_, number) => number.trim().replace(/^(.*)-$/, '-$1')),
};
const WITHOUT_OBJECT_TREE = new ComClass('GuiSession', members);
const WITH_OBJECT_TREE = new ComClass('GuiSession', { ...members, GetObjectTree: query('s?v', objectTree) });
