import type { Tool } from '../tool.ts';
import { getSchema, search, tags } from './catalogue.ts';
import { execute } from './execute.ts';

export const TOOLS: Tool[] = [tags, search, getSchema, execute];
