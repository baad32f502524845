import { SHARED } from '../core/index.ts';
import type { Tool } from '../tool.ts';
import { ALV_CELLS } from './alv-cells.ts';
import { ALV_TOOLBAR } from './alv-toolbar.ts';
import { setBatchFields } from './batch-fields.ts';
import { CONTROLS } from './controls.ts';
import { ELEMENTS } from './elements.ts';
import { FIELD_READING } from './field-reading.ts';
import { FIELD_WRITING } from './field-writing.ts';
import { GUIDES } from './guides/index.ts';
import { readList } from './list.ts';
import { NAVIGATION } from './navigation.ts';
import { POPUPS } from './popups.ts';
import { setConfirmationPoints, setPolicyProfile } from './rights.ts';
import { TABLE_ACTIONS } from './table-actions.ts';
import { TABLE_READING } from './table-reading.ts';
import { TREE_ACTIONS } from './tree-actions.ts';
import { TREE_READING } from './tree-reading.ts';

export const TOOLS: Tool[] = [
  ...SHARED,
  setPolicyProfile,
  setConfirmationPoints,
  ...NAVIGATION,
  ...FIELD_READING,
  ...FIELD_WRITING,
  setBatchFields,
  ...CONTROLS,
  ...TABLE_READING,
  ...TABLE_ACTIONS,
  ...ALV_TOOLBAR,
  ...ALV_CELLS,
  ...TREE_READING,
  ...TREE_ACTIONS,
  ...POPUPS,
  ...ELEMENTS,
  readList,
  ...GUIDES,
];
