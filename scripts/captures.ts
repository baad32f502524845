import { resolve } from 'node:path';

/** Screens captured from real SAP GUI. They are not part of this repository. */
export const CAPTURES = resolve(process.env.SAPWRIGHT_CAPTURES ?? '../shared/captures');
