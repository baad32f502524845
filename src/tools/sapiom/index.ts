import type { Tool } from '../tool.ts';
import { ACCOUNT_TOOLS } from './account.ts';
import { APP_TOOLS } from './apps.ts';
import { AUTHORING_TOOLS } from './authoring.ts';
import { CLOUD_TOOLS } from './cloud.ts';
import { MAP_TOOLS } from './map.ts';
import { SANDBOX_TOOLS } from './sandbox.ts';
import { SCHEDULE_TOOLS } from './schedules.ts';

export const TOOLS: Tool[] = [
  ...ACCOUNT_TOOLS,
  ...AUTHORING_TOOLS,
  ...CLOUD_TOOLS,
  ...SCHEDULE_TOOLS,
  ...SANDBOX_TOOLS,
  ...APP_TOOLS,
  ...MAP_TOOLS,
];
