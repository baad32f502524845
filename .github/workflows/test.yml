name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  linux:
    # Debian, because .ci/run installs its Wine, Chromium and LibreOffice.
    runs-on: ubuntu-latest
    container: node:20-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 10.0.x
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: bash .ci/run

  windows:
    runs-on: windows-latest
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 10.0.x
      - run: npm ci
      - run: npx vitest run test/contract test/cli test/tools/main-job.test.ts
      - name: Install the tarball, and start both bridges
        run: |
          npm install --global "./$(npm pack --silent)" "edge-js@$(node -p "require('./package.json').peerDependencies['edge-js']")"
          cd "$RUNNER_TEMP"
          sapwright doctor --demo --live
          for bridge in sidecar in-process; do
            # There is no SAP GUI here, so the doctor fails at its second check.
            sapwright doctor --bridge "$bridge" | tee doctor.txt || true
            grep -E '^ok +Sidecar' doctor.txt
          done
