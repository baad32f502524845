// The simulated SAP GUI of a run. It lives in this process, so its sessions outlive a sidecar, as real ones do.
import { Dispatcher } from '../../src/simulator/channel/dispatcher.ts';
import type { ComDesktop, ComObject, ComValue } from '../../src/simulator/com.ts';
import { createSimulator } from '../../src/simulator/index.ts';
import { hostChannel } from '../hosted-channel.ts';
import { startStandIn } from '../wine/index.ts';

export const ITEMS = 40;

export interface Sap {
  bridgeCommand: string;
  env?: Record<string, string>;
  /** The next key that anybody sends takes effect, and its call returns once `strike` is over. */
  atNextKey(strike: () => Promise<void>): void;
  /** The classes of the COM objects that the latest sidecar holds, where there is real COM. */
  latestReferences?(): Promise<string[]>;
  stop(): void | Promise<void>;
}

export async function startSap(underWine: boolean): Promise<Sap> {
  const { desktop } = createSimulator({ options: { sso: 'on', sessions: '0', items: String(ITEMS) } });
  const strikes: (() => Promise<void>)[] = [];
  const struck = intercepted(desktop, (member) => (/^SendVKey$/i.test(member) ? strikes.shift()?.() : undefined));
  const nothing = (): void => {};
  const link = underWine ? startStandIn(struck) : hostChannel(() => new Dispatcher(struck, nothing, nothing));
  return { ...(await link), atNextKey: (strike) => void strikes.push(strike) };
}

/** The same desktop, but each call's answer waits for what `holdUp` returns. */
function intercepted(desktop: ComDesktop, holdUp: (member: string) => Promise<void> | undefined): ComDesktop {
  const wrap = (value: ComValue): ComValue =>
    typeof value === 'object' && value !== null && 'invoke' in value ? wrapObject(value) : value;
  const wrapObject = (object: ComObject): ComObject => {
    const invoke: ComObject['invoke'] = (member, kind, args) => {
      const answer = object.invoke(member, kind, args);
      const late = holdUp(member)?.then(() => answer) ?? answer;
      return late instanceof Promise ? late.then(wrap) : wrap(late);
    };
    return Object.create(object, { invoke: { value: invoke } });
  };
  return {
    runningObjects: () => new Map([...desktop.runningObjects()].map(([name, object]) => [name, wrapObject(object)])),
    get calls() {
      return desktop.calls;
    },
  };
}
