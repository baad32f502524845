// One SAP GUI process: its GuiApplication, and its entry in the Running Object Table.
import { createHash } from 'node:crypto';
import { Code } from '../../../bridge/errors.ts';
import { NOT_INSTANTIATED, raise } from '../automation/errors.ts';
import {
  action,
  ComClass,
  constants,
  type Members,
  type Place,
  part,
  property,
  query,
  type Subject,
} from '../automation/members.ts';
import { AutomationObject, type Process, type Runtime } from '../automation/object.ts';
import type { ComObject } from '../com.ts';
import type { Dialog } from '../server/dialog.ts';
import { type Logon, type System, USER } from '../server/system.ts';
import { Connection } from './connection.ts';
import { foundById } from './element.ts';
import type { Session } from './session.ts';

export class Engine implements Subject, Place, Process {
  readonly comClass = APPLICATION;
  readonly path = '/app';
  /** Every session so far, oldest first. */
  readonly opened: Session[] = [];
  running = true;
  private readonly everConnected: Connection[] = [];

  constructor(
    readonly runtime: Runtime,
    /** Whether it is Business Client's engine rather than SAP Logon's. */
    readonly embedded: boolean,
    readonly systems: System[],
    readonly createDialog: (logon: Logon, number: number) => Dialog,
  ) {}

  get place(): Place {
    return this;
  }

  get connections(): Connection[] {
    return this.everConnected.filter(({ closed }) => !closed);
  }

  get major(): number {
    return Math.round(Number(this.runtime.options.release) * 1000);
  }

  get hasObjectTree(): boolean {
    return this.major > 7700 || (this.major === 7700 && this.runtime.options.patch >= 3);
  }

  get itemRaises(): boolean {
    const item = this.runtime.options['collection-item'];
    return item === 'by-host' ? this.embedded : item === 'raises';
  }

  get activeSession(): Session | undefined {
    const open = this.opened.filter(({ closed }) => !closed);
    return open.at(this.runtime.options['active-session'] === 'newest' ? -1 : 0);
  }

  /** The application lives as long as its process, which every call checks. */
  assertAlive(): void {}

  runningObject(): ComObject {
    const enabled = this.runtime.options.scripting !== 'client-off';
    const GetScriptingEngine = property(() => (enabled ? this : raise(NOT_INSTANTIATED)));
    return new AutomationObject(this, part('SapGuiAuto', { GetScriptingEngine }), this);
  }

  connect(system: System, loggedOn: boolean): Connection {
    let index = 0;
    while (this.connections.some((connection) => connection.index === index)) index++;
    const logon = `${system.name} ${this.embedded} ${this.everConnected.length}`;
    const systemSessionId = createHash('sha256').update(logon).digest('hex').slice(0, 32).toUpperCase();
    const connection = new Connection(this, index, system, systemSessionId);
    if (loggedOn) connection.user = USER;
    this.everConnected.push(connection);
    return connection;
  }

  crash(): void {
    for (const connection of this.connections) connection.close();
    this.running = false;
  }
}

function openConnection(self: Engine, entry: string, _sync?: boolean, raises = true): Connection | null {
  const system = self.systems.find((one) => one.entry === entry);
  if (self.embedded || !system) return raises ? raise(self.embedded ? NOT_INSTANTIATED : Code.noSuchLogonEntry) : null;
  const connection = self.connect(system, self.runtime.options.sso === 'on');
  connection.addSession();
  return connection;
}

function find({ connections }: Engine, id: string): Subject | undefined {
  const absolute = id.startsWith('/') ? id : `/app/${id}`;
  const connection = connections.find(({ path }) => `${absolute}/`.startsWith(`${path}/`));
  return connection?.path === absolute ? connection : connection?.find(absolute);
}

const members: Members<Engine> = {
  ...constants({ Id: '/app', Name: 'app', Type: 'GuiApplication', TypeAsNumber: 10, ContainerType: true }),
  ...constants({ Parent: null, MinorVersion: 1, Revision: 0, ConnectionErrorText: '' }),
  MajorVersion: property(({ major }) => major),
  Patchlevel: property(({ runtime }) => runtime.options.patch),
  Children: property(({ connections }) => connections),
  Connections: property(({ connections }) => connections),
  ActiveSession: property(({ activeSession, runtime }) => (runtime.options.scripting === 'off' ? null : activeSession)),
  FindById: query('s?b', (self, id, raises) => foundById(find(self, id), raises)),
  OpenConnection: action('s?bb', openConnection),
  CreateGuiCollection: query('', () => []),
};
const APPLICATION = new ComClass('GuiApplication', members);
