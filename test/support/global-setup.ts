import { existsSync } from 'node:fs';
import { CAPTURES } from '../../scripts/captures.ts';
import { missingForWindowsNode } from '../../scripts/wine/windows-node.ts';
import { chromiumMissing } from './browser.ts';
import { libreOfficeMissing } from './spreadsheets.ts';
import { skipReason, terminalMissing } from './tiers.ts';

/** Says at the end what could not run. Under SAPWRIGHT_ALL_TIERS, a tier that could have been installed is a failure. */
export default function setup() {
  const tiers = [
    { name: "the sidecar's C# tests", reason: skipReason('dotnet'), required: true },
    { name: 'the sidecar under Wine', reason: skipReason('wine'), required: process.arch === 'x64' },
    { name: 'Windows Node under Wine', reason: missingForWindowsNode(), required: false },
    { name: 'workbooks in LibreOffice', reason: libreOfficeMissing(), required: true },
    { name: 'pages in a browser', reason: chromiumMissing(), required: true },
    { name: 'commands at a terminal', reason: terminalMissing(), required: true },
    { name: 'captured SAP screens', reason: !existsSync(CAPTURES) && `${CAPTURES} is absent`, required: false },
  ].filter(({ reason }) => reason);
  const report = tiers.map(({ name, reason }) => `Skipped ${name}: ${reason}.`).join('\n');
  if (process.env.SAPWRIGHT_ALL_TIERS && tiers.some(({ required }) => required)) throw new Error(report);
  return () => console.log(report || 'No tier was skipped.');
}
