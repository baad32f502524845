import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseCommand, policyCode, startCommand, takesCommands } from '../../src/guard/command.ts';
import { parseLongRuns, SEEDED, textsOf } from '../support/fuzz.ts';

test.each([
  ['', { kind: 'none' }],
  ['/n', { kind: 'leave' }],
  ['/o', { kind: 'sessions' }],
  ['/nmm03', { kind: 'transaction', code: 'MM03', newSession: false, runs: false }],
  ['/n su01', { kind: 'transaction', code: 'SU01' }],
  ['/n/nSU01', { kind: 'transaction', code: 'SU01' }],
  ['/oF-02', { kind: 'transaction', code: 'F-02', newSession: true }],
  ['/n/OPT/VIM_WP', { kind: 'transaction', code: '/OPT/VIM_WP', newSession: false }],
  ['/n/NA2/DCS', { kind: 'transaction', code: '/NA2/DCS' }],
  ['/*SU01 USR02-BNAME=X', { kind: 'transaction', code: 'SU01', runs: true }],
  ['/nMM02 RMMG1-MATNR=1;DYNP_OKCODE=BU', { kind: 'transaction', code: 'MM02', runs: true }],
  ['/nex', { kind: 'log-off', code: 'EX' }],
  ['/n END', { kind: 'log-off', code: 'END' }],
  ['/i3', { kind: 'log-off', code: '/I' }],
  ['/11', { kind: 'key', vkey: 11 }],
  ['=save', { kind: 'function', code: 'SAVE' }],
])('%j is %j', (text, command) => {
  expect(parseCommand(text)).toMatchObject(command);
});

test.each([
  ['MM03', '/nMM03'],
  ['/nMM03', '/nMM03'],
  ['/SCWM/MON', '/n/SCWM/MON'],
  ['/OPT/VIM_WP', '/n/OPT/VIM_WP'],
  ['/n/OPT/VIM_WP', '/n/OPT/VIM_WP'],
])('%s is started by %s', (transaction, command) => {
  expect(startCommand(transaction)).toBe(command);
});

test('no run of prefixes, spaces or capitals hides the transaction', () => {
  const prefixes = fc.array(fc.constantFrom('/n', '/N', '/o', '/O', '/*', '/n ', '/o  '), {
    minLength: 1,
    maxLength: 4,
  });
  const codes = fc.constantFrom('SU01', 'se38', 'F.13', 'OB52', 'NACE', '/OPT/VIM_WP', '/na2/dcs');
  const property = fc.property(prefixes, codes, fc.constantFrom('', ' ', ' A=1'), (run, code, rest) => {
    expect(parseCommand(` ${run.join('')}${code}${rest}`)).toMatchObject({
      kind: 'transaction',
      code: code.toUpperCase(),
    });
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

const PIECES = ['/n', '/o', '/*', '*', '/', '=', ' ', ';', '1', '/i', 'ex', 'SU01', '/OPT/', '?', ']', 'DYNP_OKCODE'];

test('any text is some command, whatever its case and padding', () => {
  const property = fc.property(textsOf(PIECES), (text) => {
    expect(parseCommand(` ${text.toUpperCase()}\t`)).toEqual(parseCommand(text));
  });
  fc.assert(property, SEEDED);
});

test('a code as policies compare it stays the same, and its command starts just that', () => {
  const property = fc.property(textsOf(PIECES), (text) => {
    const code = policyCode(text);
    if (code === undefined) return;
    expect(policyCode(code)).toBe(code);
    if (!/[*?]|^\/I$/.test(code)) expect(parseCommand(startCommand(code))).toMatchObject({ code });
  });
  fc.assert(property, { ...SEEDED, numRuns: 3000 });
});

test.each([parseCommand, startCommand, policyCode, takesCommands])('%o does not hang on a long text', (parse) => {
  parseLongRuns(parse, [...PIECES, 'A/'], ['…', '/n…]', '/…;']);
});
