import { expect } from 'vitest';
import { Code } from '../../../bridge/errors.ts';
import type { Case } from '../suite.ts';
import { failure, start, transaction } from './steps.ts';

export const discoverCases: Case[] = [
  {
    name: 'lists two engines once each, and keeps their sessions of the same ID apart',
    recording: 'two-engines',
    options: { host: 'both' },
    async run(sap) {
      const engines = await sap.engines();
      expect(engines.map(({ name }) => name)).toEqual(['SAPGUI', 'SAPGUISERVER-1A2C']);
      expect(engines[0]).toEqual({
        name: 'SAPGUI',
        version: { major: 8100, patch: 3 },
        connections: [
          {
            id: '/app/con[0]',
            description: 'D01 - Development System',
            disabledByServer: false,
            sessions: [
              {
                id: '/app/con[0]/ses[0]',
                busy: false,
                info: {
                  systemSessionId: expect.stringMatching(/^[0-9A-F]{32}$/),
                  number: 1,
                  system: 'DEV',
                  systemNumber: 0,
                  client: '100',
                  user: 'DEMO',
                  language: 'EN',
                  transaction: 'SESSION_MANAGER',
                  program: 'SAPLSMTR_NAVIGATION',
                  screen: 100,
                  readOnly: false,
                  title: 'SAP Easy Access',
                },
              },
            ],
          },
        ],
      });
      expect(engines[1].connections[0].sessions).toMatchObject([{ id: '/app/con[0]/ses[0]', info: { system: 'PRD' } }]);

      const [logon, client] = await sap.targets();
      await sap.run(client, start('MM03'));
      const both = await Promise.all([sap.values(logon, transaction), sap.values(client, transaction)]);
      expect(both).toEqual([['SESSION_MANAGER'], ['MM03']]);
      await expect(sap.run({ ...client, engine: 'SAPGUI' }, transaction)).rejects.toMatchObject({
        code: Code.disconnected,
      });
    },
  },
  {
    name: 'reads collections on a host where Item(0) raises 618',
    recording: 'item-raises',
    options: { 'collection-item': 'raises' },
    async run(sap) {
      expect(await sap.targets()).toHaveLength(1);
      expect(
        await sap.values(
          { engine: 'SAPGUI' },
          { op: 'get', via: ['Children'], member: 'Item', args: [0] },
          { op: 'get', member: 'Children', items: ['Id'] },
        ),
      ).toEqual([failure(Code.badIndexType), [['/app/con[0]']]]);
    },
  },
  {
    name: 'finds nothing where SAP GUI is not running',
    recording: 'no-engine',
    options: { host: 'none' },
    async run(sap) {
      expect(await sap.engines()).toEqual([]);
      await expect(sap.run({ engine: 'SAPGUI' })).rejects.toMatchObject({ code: Code.engineUnavailable });
    },
  },
  {
    name: 'reports scripting that is off in the client',
    recording: 'client-off',
    options: { scripting: 'client-off' },
    async run(sap) {
      expect(await sap.engines()).toEqual([{ name: 'SAPGUI', connections: [], ...failure(605) }]);
    },
  },
  {
    name: 'reports scripting that is off on the server',
    recording: 'server-off',
    options: { scripting: 'off' },
    async run(sap) {
      expect(await sap.engines()).toMatchObject([{ connections: [{ disabledByServer: true, sessions: [] }] }]);
    },
  },
  {
    name: 'follows a session whose place shifts, and says when one has closed',
    recording: 'closed-session',
    options: { sessions: '3' },
    async run(sap) {
      const [first, second, third] = await sap.targets();
      const number = { op: 'get', via: ['Info'], member: 'SessionNumber' } as const;
      expect([await sap.values(first, number), await sap.values(second, number)]).toEqual([[1], [2]]);
      await sap.values(
        { engine: 'SAPGUI' },
        { op: 'call', on: 'con[0]', member: 'CloseSession', args: ['/app/con[0]/ses[0]'] },
      );

      expect([await sap.values(second, number), await sap.values(third, number)]).toEqual([[2], [3]]);
      expect(await sap.values(first, number)).toEqual([failure(Code.disconnected)]);
      await expect(sap.run(first, number)).rejects.toMatchObject({ code: Code.disconnected });
    },
  },
];
