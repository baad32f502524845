import { expect, vi } from 'vitest';
import { Code, LinkError, OutcomeUnknown } from '../../../bridge/errors.ts';
import type { Case, Sap } from '../suite.ts';
import { FIRST_POSTING, failure, POST_FAULT, post, status, transaction } from './steps.ts';

export const firstCommit = (sap: Sap) => vi.waitFor(() => sap.expectCommits(1), { timeout: 30_000 });

export const faultCases: Case[] = [
  {
    name: 'repeats a rejected call, and nothing before it',
    recording: 'rejected',
    options: { start: 'ZPOST', reject: POST_FAULT, 'fault-after': '1' },
    async run(sap) {
      const [target] = await sap.targets();
      expect(await sap.values(target, post, post, status)).toEqual([null, null, 'Document 9000000002 posted']);
      sap.expectCommits(2);
    },
  },
  {
    name: 'does not repeat a write whose sidecar is killed, and then works again',
    recording: 'killed',
    options: { start: 'ZPOST', crash: POST_FAULT },
    abandons: true,
    async run(sap) {
      const [target] = await sap.targets();
      await expect(sap.bridge.request('run', { target, operations: [post, post] })).rejects.toBeInstanceOf(
        OutcomeUnknown,
      );
      expect((await sap.bridge.request('run', { target, operations: [status] })).values).toEqual([FIRST_POSTING]);
      sap.expectCommits(1);
    },
  },
  {
    name: 'stops when the connection drops',
    recording: 'dropped',
    options: { start: 'ZPOST', drop: POST_FAULT },
    async run(sap) {
      const [target] = await sap.targets();
      expect(await sap.run(target, post, post, post)).toEqual({
        values: [null, failure(Code.disconnected)],
        stopped: true,
      });
      expect((await sap.engines())[0].connections[0].sessions).toMatchObject([failure(Code.disconnected)]);
      sap.expectCommits(1);
    },
  },
  {
    name: 'asks a busy session nothing, and finds its sibling behind it',
    recording: 'busy',
    options: { start: 'ZPOST', sessions: '2', busy: POST_FAULT, 'busy-ms': '600000' },
    async run(sap) {
      const [first, second] = await sap.targets();
      await sap.values(first, post);

      const [{ sessions }] = (await sap.engines())[0].connections;
      expect(sessions).toEqual([{ id: '', busy: true }, expect.objectContaining({ busy: false })]);
      expect(await sap.values(second, transaction)).toEqual(['SESSION_MANAGER']);

      const later = { code: Code.retryLater };
      await expect(sap.channel.request('tree', { target: first, properties: ['Id'] })).rejects.toMatchObject(later);
      await expect(sap.channel.request('capture', { target: first })).rejects.toMatchObject(later);
      const unseen = { ...first, session: { systemSessionId: 'may be the busy one', number: 1 } };
      await expect(sap.run(unseen, transaction)).rejects.toMatchObject(later);
    },
  },
  {
    name: 'serves other sessions and discovery while a call hangs',
    options: { start: 'ZPOST', sessions: '2', hang: POST_FAULT },
    abandons: true,
    async run(sap) {
      const [first, second] = await sap.targets();
      const hung = sap.run(first, post, post).catch((error) => error);
      await firstCommit(sap);

      expect(await sap.values(second, transaction)).toEqual(['SESSION_MANAGER']);
      expect(await sap.targets()).toEqual([first, second]);

      await sap.channel.close();
      expect(await hung).toBeInstanceOf(LinkError);
      expect(await sap.values(first, status)).toEqual([FIRST_POSTING]);
      sap.expectCommits(1);
    },
  },
  {
    name: 'stops a cancelled batch before its next operation, and never starts one that was waiting',
    options: { start: 'ZPOST', hang: POST_FAULT, 'hang-ms': '3000' },
    async run(sap) {
      const [target] = await sap.targets();
      const cancellation = new AbortController();
      const send = () => sap.channel.request('run', { target, operations: [post, post] }, cancellation.signal);
      const outcomes = Promise.allSettled([send(), send()]);
      await firstCommit(sap);
      cancellation.abort();

      expect(await outcomes).toMatchObject([{ status: 'rejected' }, { status: 'rejected' }]);
      expect(await sap.values(target, status)).toEqual([FIRST_POSTING]);
      sap.expectCommits(1);
    },
  },
];
