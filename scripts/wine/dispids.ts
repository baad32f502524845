import type { ComObject } from '../../src/simulator/com.ts';

/** The DISPIDs that SAP's guide publishes, and COM's own for a default member. */
const UNIVERSAL: Record<string, number> = {
  item: 0,
  getscriptingengine: 1,
  text: 32000,
  name: 32001,
  tooltip: 32008,
  changeable: 32009,
  type: 32015,
  id: 32025,
  iconname: 32037,
  leftlabel: 32040,
  colorindex: 32058,
  key: 32300,
  subtype: 33700,
};
const FIRST_OWN = 40_000;

/** Every other member has another number in each class, so a client that carries one across classes is caught. */
export class DispIds {
  private readonly own: { className: string; member: string }[] = [];

  resolve(object: ComObject, name: string): number | null {
    if (!object.has(name)) return null;
    const { className } = object;
    const member = name.toLowerCase();
    const known = this.own.findIndex((entry) => entry.className === className && entry.member === member);
    return UNIVERSAL[member] ?? FIRST_OWN + (known >= 0 ? known : this.own.push({ className, member }) - 1);
  }

  /** Undefined if the number means nothing to this object. */
  member(object: ComObject, dispId: number): string | undefined {
    const entry = this.own[dispId - FIRST_OWN];
    if (entry) return entry.className === object.className ? entry.member : undefined;
    return Object.keys(UNIVERSAL).find((member) => UNIVERSAL[member] === dispId && object.has(member));
  }
}
