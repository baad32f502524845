import type { Tool } from '../tool.ts';
import { AUTHORING_TOOLS } from './authoring.ts';

export const TOOLS: Tool[] = [...AUTHORING_TOOLS];
