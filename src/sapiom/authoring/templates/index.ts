import { codingPause } from './coding-pause.ts';
import { greeter } from './default.ts';
import { sapFlow } from './sap-flow.ts';

/** Text by path, with `/` between folders. */
export type Files = Record<string, string>;

/** What each template adds to, or replaces in, the files that every project gets. */
export const TEMPLATES = new Map<string, (projectName: string) => Files>([
  ['default', (name) => ({ 'index.ts': greeter(name) })],
  ['coding-pause', (name) => ({ 'index.ts': codingPause(name) })],
  ['sap-flow', (name) => ({ 'index.ts': sapFlow(name) })],
]);
