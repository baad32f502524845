import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isSecret } from '../../bridge/secrets.ts';
import { SapError } from '../../src/sap/errors.ts';
import { keyName, VIRTUAL_KEYS, virtualKey } from '../../src/sap/keys.ts';
import { toElement, withoutKeyHint } from '../../src/sap/screen/elements.ts';
import type { Screen } from '../../src/sap/screen/model.ts';
import { Refs } from '../../src/sap/screen/refs.ts';
import { FIELDS, menuName, stableId, Targets } from '../../src/sap/screen/targets.ts';
import { checkedId } from '../../src/tools/classic/ids.ts';
import { parseLongRuns, SEEDED, textsOf } from '../support/fuzz.ts';

const SESSION = '/app/con[0]/ses[1]/';
const PIECES = [
  'wnd[0]',
  '/usr',
  '/',
  '/tbl',
  '[1,2]',
  '[',
  '1',
  ':0013',
  ' ',
  '(',
  '+',
  '>',
  '.',
  'e',
  'pwd',
  'token',
];
const FRAMES = ['…', 'wnd[0]/usr/…]x', 'x (…', 'x…/x'];

const segment = fc.stringMatching(/^(txt|ctxt|cmb)[A-Z%_][A-Z0-9%_:.-]{0,12}$/);
const path = fc.array(segment, { minLength: 1, maxLength: 5 }).map((parts) => `wnd[0]/usr/${parts.join('/')}`);

/** Nothing if it refuses, as it may. Any other failure is thrown. */
function orRefusal<T>(parse: () => T): T | undefined {
  try {
    return parse();
  } catch (error) {
    if (error instanceof SapError) return undefined;
    throw error;
  }
}

function screenOf(fields: { id: string; label: string }[]) {
  const window = toElement({ properties: { Id: 'wnd[0]', Type: 'GuiMainWindow' } });
  const elements = fields.map(({ id, label }) => ({
    ...toElement({ properties: { Id: SESSION + id, Type: 'GuiTextField' } }, window),
    label,
  }));
  const screen = { window, elements, byId: new Map(elements.map((one) => [one.id, one])), level: 0 } as Screen;
  const refs = new Refs();
  return { elements, targets: new Targets(screen, refs), refOf: (index: number) => refs.of(screen, elements[index]) };
}

test('an ID is the same with its session in front, and any other text is an ID or is refused', () => {
  const property = fc.property(path, textsOf(PIECES), (id, text) => {
    expect([checkedId(id), checkedId(` ${SESSION}${id} `)]).toEqual([id, id]);
    expect([undefined, text.trim()]).toContain(orRefusal(() => checkedId(text)));
  });
  fc.assert(property, SEEDED);
});

test('a cell keeps its stable ID in another subscreen and column, but not in another row', () => {
  const number = fc.nat(999);
  const cell = (screen: number, column: number, row: number) =>
    stableId(`wnd[0]/usr/subA:SAPLX:${1000 + screen}/tblT/txtF[${column},${row}]`);
  const property = fc.property(number, number, number, (screen, column, row) => {
    expect(cell(screen, column, row)).toBe(cell(0, 0, row));
    expect(cell(screen, column, row)).not.toBe(cell(screen, column, row + 1));
  });
  fc.assert(property, SEEDED);
});

test('a ref, an ID and a label each lead to their own field, and a label of two fields to neither', () => {
  const field = fc.record({ id: path, label: fc.stringMatching(/^[a-c]{1,2}( [a-c])?$/) });
  const fields = fc.uniqueArray(field, { minLength: 1, selector: ({ id }) => id });
  const property = fc.property(fields, (list) => {
    const { elements, targets, refOf } = screenOf(list);
    for (const [index, { id, label }] of list.entries()) {
      for (const target of [refOf(index), id, SESSION + id, id.slice('wnd[0]/'.length)])
        expect(targets.one(target, FIELDS)).toBe(elements[index]);
      const isShared = list.filter((other) => other.label === label).length > 1;
      const found = orRefusal(() => targets.one(` ${label.toUpperCase()}   (Ctrl+F1)`, FIELDS));
      expect(found).toBe(isShared ? undefined : elements[index]);
    }
  });
  fc.assert(property, SEEDED);
});

test('any other target is refused', () => {
  const { targets } = screenOf([{ id: 'wnd[0]/usr/txtA', label: 'Amount' }]);
  const property = fc.property(textsOf(PIECES), (text) => {
    expect(() => targets.one(text, FIELDS)).toThrow(SapError);
  });
  fc.assert(property, SEEDED);
});

test("each key's name leads back to it", () => {
  expect(VIRTUAL_KEYS.map((vkey) => virtualKey(keyName(vkey)))).toEqual(VIRTUAL_KEYS);
});

test.each([checkedId, stableId, withoutKeyHint, menuName, isSecret, virtualKey])(
  '%o does not hang on a long text',
  (parse) => parseLongRuns((text) => orRefusal(() => parse(text)), PIECES, FRAMES),
);
