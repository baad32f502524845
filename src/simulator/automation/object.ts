// The way of every COM call: count, delay, block, check, log, run, and then any fault.
import { Code, LinkError } from '../../../bridge/errors.ts';
import type { ComObject, ComValue } from '../com.ts';
import type { Log } from '../log.ts';
import type { Options } from '../options.ts';
import type { Clock } from './clock.ts';
import { Collection } from './collection.ts';
import { raise } from './errors.ts';
import type { Fault, Faults } from './faults.ts';
import { type Answer, coerceAll, type NamedMember, type Place, type Subject, type Variant } from './members.ts';

export interface Runtime {
  readonly options: Options;
  readonly clock: Clock;
  readonly faults: Faults;
  readonly log: Log;
  calls: number;
}

/** The process that serves an object. */
export interface Process {
  readonly runtime: Runtime;
  readonly running: boolean;
  readonly itemRaises: boolean;
}

type Reply = ComValue | Promise<ComValue>;

export class AutomationObject implements ComObject {
  constructor(
    private readonly process: Process,
    private readonly subject: Subject,
    private readonly place: Place,
  ) {}

  get className(): string {
    return this.subject.comClass.name;
  }

  has(member: string): boolean {
    return this.subject.comClass.find(member) !== undefined;
  }

  invoke(name: string, kind: 'get' | 'put', args: ComValue[]): Reply {
    const { runtime } = this.process;
    runtime.calls++;
    const member = this.subject.comClass.find(name) ?? raise(Code.unknownName);
    const delay = runtime.clock.spend(runtime.options['call-ms']);
    return delay ? delay.then(() => this.enter(member, kind, args)) : this.enter(member, kind, args);
  }

  private enter(member: NamedMember, kind: 'get' | 'put', args: ComValue[]): Reply {
    const { line, path } = this.place;
    if (line?.busy && member.name !== 'Busy') return line.busy.then(() => this.enter(member, kind, args));
    if (!this.process.running) raise(Code.serverUnavailable);
    this.place.assertAlive(member.name);
    const fault = this.process.runtime.faults.take(path, member.name);
    if (fault === 'reject') raise(Code.callRejected);

    const requests = line?.requests;
    const variants = args.map((arg) => (arg instanceof AutomationObject ? arg.subject : (arg as Variant)));
    const answer = kind === 'put' ? this.write(member, variants) : this.call(member, variants);
    const reply = answer instanceof Promise ? answer.then((late) => this.marshal(late)) : this.marshal(answer);
    const wait = this.aftermath(fault, line?.requests !== requests);
    return wait ? Promise.all([reply, wait]).then(([value]) => value) : reply;
  }

  private call(member: NamedMember, variants: Variant[]): Answer | Promise<Answer> {
    const args = coerceAll(member.signature, variants);
    if (member.changes) this.admitChange(member, args);
    return member.get(this.subject, ...args) ?? null;
  }

  private write(member: NamedMember, variants: Variant[]): null {
    const { kind, write } = member.put ?? raise(Code.readOnlyProperty);
    const args = coerceAll(kind, variants);
    this.admitChange(member, args);
    write(this.subject, args[0] as never);
    return null;
  }

  private admitChange(member: NamedMember, args: Variant[]): void {
    const { options, log } = this.process.runtime;
    if (options.scripting === 'read-only' && this.place.line) raise(options['read-only-error']);
    const shown = (arg: Variant): unknown => (this.place.secret ? '***' : arg instanceof Collection ? arg.items : arg);
    log({ event: 'action', id: this.place.path, member: member.name, args: args.map(shown) });
  }

  /** Returns what the caller has to wait for. */
  private aftermath(fault: Fault | undefined, reachedServer: boolean): Promise<void> | undefined {
    const { options, clock } = this.process.runtime;
    const { line } = this.place;
    if (fault === 'crash') throw new LinkError('crashed', 'The sidecar ended unexpectedly.');
    if (fault === 'hang') return clock.wait(options['hang-ms']);
    if (fault === 'slow') return line?.stayBusy(options['slow-ms']) ?? clock.wait(options['slow-ms']);
    if (fault === 'busy') return void line?.stayBusy(options['busy-ms']);
    if (fault) line?.suffer(fault);
    return reachedServer && options['round-trip-ms'] > 0 ? line?.stayBusy(options['round-trip-ms']) : undefined;
  }

  private marshal(answer: Answer): ComValue {
    if (typeof answer !== 'object' || answer === null || answer instanceof Uint8Array) return answer ?? null;
    const subject: Subject = Array.isArray(answer) ? new Collection(answer, this.process.itemRaises) : answer;
    const { place } = this;
    return new AutomationObject(
      this.process,
      subject,
      subject.place ?? {
        path: place.path + (subject.pathSuffix ?? ''),
        line: place.line,
        assertAlive: (member) => place.assertAlive(member),
      },
    );
  }
}
