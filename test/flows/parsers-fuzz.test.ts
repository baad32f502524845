import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FileError } from '../../src/files/errors.ts';
import { readerOf, SHEET_DATE_FORMATS } from '../../src/flows/cells.ts';
import { FlowError } from '../../src/flows/errors.ts';
import { importScript } from '../../src/flows/import/index.ts';
import { parseLongRuns, SEEDED, textsOf } from '../support/fuzz.ts';
import { changeDescription, script } from './recordings.ts';

function orRefusal<T>(parse: () => T): T | undefined {
  try {
    return parse();
  } catch (error) {
    if (error instanceof FileError || error instanceof FlowError) return undefined;
    throw error;
  }
}

describe('a recorder script', () => {
  const imported = (text: string) => importScript(Buffer.from(text));
  const TYPING = 'session.findById("wnd[0]/usr/txtA").text = ';
  const PIECES = ['"', '""', '(', ')', '.a', '(a)', ',', ' ', '_', ':', "'", '&"a"', '+1', '-', '=', 'a=', 'If '];

  test('gives the same steps however its lines are laid out', () => {
    const lines = script(...changeDescription('"MAT-001"', `"a: b ' c _"`)).split('\r\n');
    const layout = fc.record({
      indent: fc.constantFrom('', '\t', '  '),
      session: fc.constantFrom('session.findById', 'SESSION.FINDBYID', 'session. _\r\n findById'),
      end: fc.constantFrom('\n', '\r', '\r\n\r\n', ' : ', ` ' "x: y _\n`, '\nRem session.findById("wnd[0]").close\n'),
    });
    const plain = imported(lines.join('\r\n'));
    expect(plain.steps).toHaveLength(7);
    const property = fc.property(fc.array(layout, { minLength: lines.length, maxLength: lines.length }), (layouts) => {
      const laidOut = layouts.map(({ indent, session, end }, at) => {
        return indent + lines[at].replace('session.findById', session) + end;
      });
      expect(imported(laidOut.join(''))).toEqual(plain);
    });
    fc.assert(property, { ...SEEDED, numRuns: 100 });
  });

  test('never has a text repeated in the lines that are reported, since it could be a password', () => {
    const around = textsOf(PIECES).map((text) => text.replaceAll('"', ''));
    const property = fc.property(around, around, (before, after) => {
      const { unread } = imported(`Stray ${before}"hunter2"${after}`);
      expect(unread).not.toEqual([]);
      expect(JSON.stringify(unread)).not.toContain('hunter2');
    });
    fc.assert(property, SEEDED);
  });

  test('does not hang on a long line', () => {
    parseLongRuns((text) => orRefusal(() => imported(text)), ['""', '(', '.a', '&"a"', ' ', '_'], [`${TYPING}…`]);
  });
});

describe("a sheet's text", () => {
  const read = (texts: string[]) => {
    const cells = texts.map((text) => ({ type: 'text', text }) as const);
    return cells.map(readerOf('C', cells, undefined, {}));
  };

  test('is read as the dates that were meant, or refused', () => {
    let accepted = 0;
    const day = fc.date({ min: new Date('1990-01-01'), max: new Date('2099-12-31'), noInvalidDate: true });
    const column = fc.array(day, { minLength: 1, maxLength: 3 });
    const property = fc.property(column, fc.constantFrom(...SHEET_DATE_FORMATS), fc.boolean(), (days, format, pads) => {
      const dates = days.map((one) => one.toISOString().slice(0, 10));
      const texts = dates.map((date) => {
        const [year, month, day] = date.split('-').map((part) => (pads ? part : String(Number(part))));
        return format.replace('YYYY', year).replace('MM', month).replace('DD', day);
      });
      const values = orRefusal(() => read(texts));
      if (!values) return;
      accepted++;
      expect(values).toEqual(dates.map((date) => ({ date })));
    });
    fc.assert(property, SEEDED);
    expect(accepted).toBeGreaterThan(200);
  });

  test('does not hang when it is long', () => {
    parseLongRuns((text) => orRefusal(() => read([text])), ['0', '1', '.', ',000', ' ', '-', '1/'], ['…', '1…x']);
  });
});
