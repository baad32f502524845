import { inspect } from 'node:util';

/** JSON spells out every byte, in many times the memory. */
const MOST_BYTES = 1_000_000;

/** For values that are only shown: what JSON cannot hold must not fail the step. */
export function printable(value: unknown): unknown {
  try {
    refuseLargeBytes('', [value]);
    return value === undefined ? value : JSON.parse(JSON.stringify(value, refuseLargeBytes));
  } catch {
    return inspect(value);
  }
}

/** Looks at the members, since a replacer is given a Buffer only after it was spelt out. */
function refuseLargeBytes(_key: string, value: unknown): unknown {
  const members = typeof value === 'object' && value !== null ? Object.values(value) : [];
  if (members.some((member) => ArrayBuffer.isView(member) && member.byteLength > MOST_BYTES)) throw new RangeError();
  return value;
}
