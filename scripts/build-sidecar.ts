import { statSync } from 'node:fs';
import { relative } from 'node:path';
import { buildInProcess, buildSidecar, hasDotnet, IN_PROCESS, ROOT, SIDECAR } from './wine/dotnet.ts';

// To stderr, because "npm pack" runs this and scripts read the tarball's name from its stdout.
if (hasDotnet()) {
  const [sidecar, inProcess] = await Promise.all([buildSidecar(), buildInProcess()]);
  if (sidecar) console.error(`Built ${relative(ROOT, SIDECAR)} (${(statSync(SIDECAR).size / 1e6).toFixed(1)} MB).`);
  if (inProcess) console.error(`Built ${relative(ROOT, IN_PROCESS)}.`);
} else {
  console.error(
    'The sidecar is not built. Only a real SAP GUI needs it: install the .NET 10 SDK ("winget install Microsoft.DotNet.SDK.10") and build again.',
  );
}
