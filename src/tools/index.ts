import { act } from './core/act.ts';
import { connect, connectExisting, disconnect, listConnections } from './core/connection.ts';
import { job } from './core/job.ts';
import { screenshot } from './core/screenshot.ts';
import { snapshot } from './core/snapshot.ts';
import { table } from './core/table.ts';
import { tree } from './core/tree.ts';
import type { Tool } from './tool.ts';

/** The registry: what is listed, what can be called, and what the reference is made from. */
export const TOOLS: Tool[] = [
  snapshot,
  act,
  table,
  tree,
  job,
  screenshot,
  listConnections,
  connectExisting,
  connect,
  disconnect,
];
