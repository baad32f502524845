import { SHARED } from '../core/index.ts';
import type { Tool } from '../tool.ts';

export const TOOLS: Tool[] = [...SHARED];
