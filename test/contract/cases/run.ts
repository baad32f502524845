import { expect } from 'vitest';
import { Code } from '../../../bridge/errors.ts';
import type { Operation } from '../../../bridge/protocol.ts';
import type { Case } from '../suite.ts';
import { FIRST_POSTING, failure, key, NOTE, post, start, status, text, type } from './steps.ts';

const GRID = 'wnd[0]/usr/shell';
const TEXTS = ['Müller-Straße', '原価センタ 记账', 'Привет', 'مرحبا שלום', 'ไทย 😀𠮷', '"a" \\/ <&>\t', '  007 ', ''];

export const runCases: Case[] = [
  {
    name: 'performs every form of operation',
    recording: 'operations',
    scene: 'grid-scene.json',
    async run(sap) {
      const [target] = await sap.targets();
      const forms: [Operation, unknown][] = [
        [{ op: 'get', member: 'FindById', args: [GRID] }, { object: true }],
        [{ op: 'get', on: 0, member: 'RowCount' }, 2],
        [{ op: 'get', member: 'busy' }, false],
        [{ op: 'get', member: 'FindById', args: ['wnd[9]', false] }, null],
        [{ op: 'get', on: GRID, member: 'GetCellValue', args: [1, 'BELNR'] }, '0000000043'],
        [{ op: 'get', via: ['Children', ['ElementAt', 0]], member: 'Text' }, 'Items'],
        [
          {
            op: 'get',
            on: 0,
            member: 'GetCellValue',
            each: [
              [0, 1],
              ['BELNR', 'DMBTR'],
            ],
          },
          ['0000000042', '1.234,56-', '0000000043', '7,00'],
        ],
        [
          { op: 'get', on: 0, member: 'GetCellValue', each: [[0], ['NONE', 'DMBTR']] },
          [failure(Code.invalidArgument), '1.234,56-'],
        ],
        [{ op: 'get', on: 0, member: 'GetCellValue', each: [[], ['BELNR']] }, []],
        [{ op: 'get', on: 0, member: 'ColumnOrder', items: [] }, ['BELNR', 'DMBTR']],
        [{ op: 'get', member: 'Children', items: [] }, [{ object: true }]],
        [{ op: 'get', member: 'FindById', args: ['wnd[9]', false], items: [] }, []],
        [
          { op: 'get', on: 'wnd[0]/usr/cmbMODE', member: 'Entries', items: ['Key', 'Value'] },
          [
            ['A', 'All'],
            ['O', 'Open'],
          ],
        ],
        [
          { op: 'get', on: 'wnd[0]/usr', member: 'Children', items: ['RowCount'] },
          [[2], [failure(Code.unknownName)], [failure(Code.unknownName)]],
        ],
        [
          { op: 'get', on: 0, member: 'GetColumnTitles', each: [['BELNR', 'DMBTR']], items: [] },
          [
            expect.arrayContaining([expect.stringMatching(/^Document/)]),
            expect.arrayContaining([expect.stringMatching(/^Amount/)]),
          ],
        ],
        [
          { op: 'get', member: 'GetObjectTree', args: [GRID, ['Type', 'SubType']] },
          '{"children":[{"properties":{"Type":"GuiShell","SubType":"GridView"}}]}',
        ],
        [{ op: 'set', on: 'wnd[0]/usr/chkOPEN', member: 'Selected', value: true }, null],
        [{ op: 'assert', on: 'wnd[0]/usr/chkOPEN', member: 'Selected', equals: true }, true],
        [{ op: 'call', on: 0, member: 'SetCurrentCell', args: [1, 'DMBTR'] }, null],
        [{ op: 'assert', on: 0, member: 'CurrentCellRow', equals: 1 }, 1],
        [{ op: 'assert', on: 0, member: 'GetCellValue', args: [1, 'DMBTR'], equals: '7,00' }, '7,00'],
      ];
      expect(await sap.values(target, ...forms.map(([operation]) => operation))).toEqual(
        forms.map(([, value]) => value),
      );

      const selected = await sap.values(
        target,
        { op: 'call', via: ['Parent', 'Parent'], member: 'CreateGuiCollection' },
        { op: 'call', on: 0, member: 'Add', args: ['DMBTR'] },
        { op: 'set', on: GRID, member: 'SelectedColumns', value: { result: 0 } },
        { op: 'get', on: GRID, member: 'SelectedColumns', items: [] },
      );
      expect(selected).toEqual([{ object: true }, null, null, ['DMBTR']]);
    },
  },
  {
    name: "carries SAP's error numbers and COM's, and goes on after a failed read",
    recording: 'errors',
    options: { start: 'ZPOST' },
    async run(sap) {
      const [target] = await sap.targets();
      const reads: [Operation, number][] = [
        [text('wnd[0]/usr/txtNONE'), Code.notFoundById],
        [{ op: 'get', on: 0, member: 'Text' }, Code.notFoundById],
        [{ op: 'get', on: 99, member: 'Text' }, Code.invalidArgument],
        [{ op: 'get', via: ['Children'], member: 'ElementAt', args: [5] }, Code.indexNotFound],
        [{ op: 'get', via: ['Children'], member: 'ElementAt', args: ['five'] }, Code.typeMismatch],
        [{ op: 'get', via: ['Id'], member: 'Text' }, Code.typeMismatch],
        [{ op: 'get', member: 'NoSuchMember' }, Code.unknownName],
        [{ op: 'get', member: 'FindById' }, Code.badParameterCount],
      ];
      const values = await sap.values(target, ...reads.map(([operation]) => operation));
      expect(values).toEqual(reads.map(([, code]) => failure(code)));
      expect(values[0]).toEqual({ error: { code: 619, message: 'The control could not be found by id.' } });

      const window: Operation = { op: 'get', member: 'FindById', args: [NOTE] };
      const stale = await sap.values(target, window, start('MM03'), { op: 'get', on: 0, member: 'Text' });
      expect(stale[2]).toEqual(failure(Code.staleReference));
    },
  },
  {
    name: 'stops at the first failed write, call or assertion, and presses nothing after it',
    recording: 'stops',
    options: { start: 'ZPOST' },
    async run(sap) {
      const [target] = await sap.targets();
      const stops: [Operation, unknown][] = [
        [{ op: 'set', on: NOTE, member: 'Id', value: 'x' }, failure(Code.readOnlyProperty)],
        [type('wnd[0]/usr/txtNONE', 'x'), failure(Code.notFoundById)],
        [key('wnd[0]', 47), failure(Code.keyNotEnabled)],
        [{ op: 'assert', on: NOTE, member: 'Text', equals: '100 ' }, '100'],
        [{ op: 'assert', on: NOTE, member: 'Text', equals: 100 }, '100'],
        [{ op: 'assert', on: 'wnd[1]', member: 'Text', equals: '' }, failure(Code.notFoundById)],
      ];
      for (const [operation, value] of stops) {
        expect(await sap.run(target, type(NOTE, '100'), operation, post)).toEqual({
          values: [null, value],
          stopped: true,
        });
      }
      sap.expectCommits(0);

      const holds: Operation = { op: 'assert', on: NOTE, member: 'Text', equals: '100' };
      expect(await sap.values(target, holds, post, status)).toEqual(['100', null, FIRST_POSTING]);
      sap.expectCommits(1);
    },
  },
  {
    name: 'keeps texts in any script exactly as they are',
    recording: 'texts',
    options: { start: 'ZPOST', language: 'JA' },
    async run(sap) {
      expect((await sap.engines())[0].connections[0].sessions[0].info?.title).toBe('クイック入力');
      const [target] = await sap.targets();
      for (const value of TEXTS) {
        expect(await sap.values(target, type(NOTE, value), text(NOTE))).toEqual([null, value]);
        for (const walk of [false, true]) {
          const { root } = await sap.bridge.request('tree', { target, root: NOTE, properties: ['Text'], walk });
          expect(root).toEqual({ properties: { Text: value } });
        }
      }
    },
  },
];
