import { SHARED } from '../core/index.ts';
import type { Tool } from '../tool.ts';
import { setBatchFields } from './batch-fields.ts';
import { CONTROLS } from './controls.ts';
import { ELEMENTS } from './elements.ts';
import { FIELDS } from './fields.ts';
import { GUIDES } from './guides/index.ts';
import { readList } from './list.ts';
import { NAVIGATION } from './navigation.ts';
import { POPUPS } from './popups.ts';

export const TOOLS: Tool[] = [
  ...SHARED,
  ...NAVIGATION,
  ...FIELDS,
  setBatchFields,
  ...CONTROLS,
  ...POPUPS,
  ...ELEMENTS,
  readList,
  ...GUIDES,
];
