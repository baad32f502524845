import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SapError } from '../../src/sap/errors.ts';
import { stableId } from '../../src/sap/screen/targets.ts';
import { checkedId } from '../../src/tools/classic/ids.ts';
import { SEEDED } from '../support/fuzz.ts';

/** With a namespace, an index, and the marks that SAP's names can hold. */
const segment = fc.stringMatching(
  /^(txt|ctxt|btn|tabp|ssub)(\/[A-Z0-9]{3,4}\/)?[A-Z0-9_%#*:<>=+&'!?"(){\\.-]{1,12}(\[\d,\d\])?$/,
);
const ids = fc.array(segment, { minLength: 1, maxLength: 13 }).map((parts) => `wnd[1]/usr/${parts.join('/')}`);

test('an ID with a namespace or marks in its names passes unchanged', () => {
  const property = fc.property(ids, (id) => {
    expect(checkedId(`/app/con[2]/ses[10]/${id}`)).toBe(id);
  });
  fc.assert(property, SEEDED);
});

test('an ID with a blank, a line break or a lone bracket in it is refused', () => {
  const property = fc.property(ids, fc.nat(), fc.constantFrom(' ', '\n', '\t', '[', ']'), (id, place, stray) => {
    const at = 1 + (place % (id.length - 1));
    expect(() => checkedId(id.slice(0, at) + stray + id.slice(at))).toThrow(SapError);
  });
  fc.assert(property, SEEDED);
});

test("a step loop's cell keeps its row and column in its stable ID", () => {
  const property = fc.property(fc.nat(99), fc.nat(99), (row, column) => {
    const cell = `txt/NS/FIELD[${row},${column}]`;
    expect(stableId(`wnd[0]/usr/sub:SAPLX:0220/${cell}`)).toBe(`wnd[0]/usr/sub:SAPLX/${cell}`);
  });
  fc.assert(property, SEEDED);
});
