import type { Tool } from '../tool.ts';
import { act } from './act.ts';
import { connect, connectExisting, disconnect, listConnections } from './connection.ts';
import { evidence } from './evidence.ts';
import { flow } from './flow.ts';
import { job } from './job.ts';
import { preview } from './preview.ts';
import { screenshot } from './screenshot.ts';
import { snapshot } from './snapshot.ts';
import { table } from './table.ts';
import { tree } from './tree.ts';

/** Those that are classic tools as well. */
export const SHARED: Tool[] = [screenshot, preview, listConnections, connectExisting, connect, disconnect];

export const TOOLS: Tool[] = [snapshot, act, table, tree, flow, evidence, job, ...SHARED];
