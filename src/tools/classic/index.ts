import { SHARED } from '../core/index.ts';
import type { Tool } from '../tool.ts';
import { GUIDES } from './guides/index.ts';

export const TOOLS: Tool[] = [...SHARED, ...GUIDES];
