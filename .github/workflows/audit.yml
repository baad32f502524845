name: Audit

on:
  pull_request:
    paths: [package-lock.json, "**.csproj"]
  schedule:
    - cron: "37 5 * * 1"

permissions:
  contents: read

jobs:
  audit:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 10.0.x
      # Development dependencies too, because most of them are bundled into the server.
      - run: npm audit --audit-level=moderate
      # An ordinary build only warns about an advisory.
      - run: |
          dotnet restore bridge-dotnet/Sidecar -p:WarningsNotAsErrors=NU1901
          dotnet restore bridge-dotnet/InProcess -p:WarningsNotAsErrors=NU1901
