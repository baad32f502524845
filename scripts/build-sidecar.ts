import { statSync } from 'node:fs';
import { relative } from 'node:path';
import { buildSidecar, hasDotnet, ROOT, SIDECAR } from './wine/dotnet.ts';

if (!hasDotnet()) {
  console.log('The sidecar is not built: the .NET 10 SDK is not installed. Only a real SAP GUI needs it.');
} else if (await buildSidecar()) {
  console.log(`Built ${relative(ROOT, SIDECAR)} (${(statSync(SIDECAR).size / 1e6).toFixed(1)} MB).`);
}
