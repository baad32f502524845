import { expect } from 'vitest';
import type { Operation, Scalar, TreeNode } from '../../../bridge/protocol.ts';

export const MATERIAL = 'wnd[0]/usr/ctxtRMMG1-MATNR';
export const DESCRIPTION =
  'wnd[0]/usr/tabsTABSPR1/tabpSP01/ssubTABFRA1:SAPLMGMM:2004/subSUB1:SAPLMGD1:1002/txtMAKT-MAKTX';
export const NOTE = 'wnd[0]/usr/txtZPOST-SGTXT';

export const start = (code: string): Operation => ({ op: 'call', member: 'StartTransaction', args: [code] });
export const type = (on: string, value: Scalar): Operation => ({ op: 'set', on, member: 'Text', value });
export const key = (on: string, number: number): Operation => ({ op: 'call', on, member: 'SendVKey', args: [number] });
export const text = (on: string): Operation => ({ op: 'get', on, member: 'Text' });
export const transaction: Operation = { op: 'get', via: ['Info'], member: 'Transaction' };

/** In ZPOST each press of this button posts one more document, and the status bar shows its number. */
export const post: Operation = { op: 'call', on: 'wnd[0]/usr/btnBTN_REFRESH', member: 'Press' };
export const POST_FAULT = 'btnBTN_REFRESH.Press';
export const status = text('wnd[0]/sbar');
export const FIRST_POSTING = 'Document 9000000001 posted';

export const failure = (code: number) => ({ error: { code, message: expect.any(String) } });

export function nodes(node: TreeNode): TreeNode[] {
  return [node, ...(node.children ?? []).flatMap(nodes)];
}
