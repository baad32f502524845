import { Code } from '../../../bridge/errors.ts';
import { raise } from '../automation/errors.ts';
import type { ComDesktop, ComObject } from '../com.ts';
import type { Caller } from './caller.ts';

interface Attached {
  application: ComObject;
  version: { major: number; patch: number };
}

async function attach(caller: Caller, entry: ComObject): Promise<Attached> {
  const application = await caller.object(entry, 'GetScriptingEngine');
  const major = await caller.number(application, 'MajorVersion');
  return { application, version: { major, patch: await caller.number(application, 'Patchlevel') } };
}

/** Attaches to each engine once, because every attempt can raise SAP's notice that a script is attaching. */
export class Engines {
  private readonly kept = new Map<string, Promise<Attached>>();

  constructor(private readonly desktop: ComDesktop) {}

  names(): string[] {
    const running = [...this.desktop.runningObjects().keys()].sort();
    const servers = running.filter((name) => /^SAPGUISERVER-[0-9A-F]+$/i.test(name));
    return ['SAPGUI', ...(servers.length > 0 ? servers : ['SAPGUISERVER'])].filter((name) => running.includes(name));
  }

  async attach(caller: Caller, name: string): Promise<Attached> {
    const entry = this.desktop.runningObjects().get(name) ?? raise(Code.engineUnavailable);
    const attached = this.kept.get(name) ?? attach(caller, entry);
    this.kept.set(name, attached);
    attached.catch(() => this.kept.delete(name));
    return attached;
  }
}
