import type { Tool } from '../tool.ts';
import { APP_TOOLS } from './apps.ts';
import { AUTHORING_TOOLS } from './authoring.ts';
import { MAP_TOOLS } from './map.ts';
import { SANDBOX_TOOLS } from './sandbox.ts';

export const TOOLS: Tool[] = [...AUTHORING_TOOLS, ...SANDBOX_TOOLS, ...APP_TOOLS, ...MAP_TOOLS];
