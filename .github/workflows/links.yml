name: Links

on:
  pull_request:
    paths: ["**.md"]
  schedule:
    - cron: "17 5 * * 1"

permissions:
  contents: read

jobs:
  links:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
      - uses: lycheeverse/lychee-action@v2
        with:
          args: --no-progress --include-fragments --exclude-loopback '**/*.md'
