import { discoverCases } from './discover.ts';
import { faultCases } from './faults.ts';
import { runCases } from './run.ts';
import { windowCases } from './windows.ts';

export const CASES = [...discoverCases, ...runCases, ...windowCases, ...faultCases];
