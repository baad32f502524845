name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  release:
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: write
      id-token: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 10.0.x
      - name: Check the tag
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version package.json)"
      - run: npm ci
      - name: Name the owner, whom both registries verify
        run: |
          sed -i "s/OWNER/$GITHUB_REPOSITORY_OWNER/" server.json
          npm pkg set "mcpName=$(jq -r .name server.json)" "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - name: Pack
        run: |
          npm pack
          tar -tf sapwright-*.tgz package/dist/sidecar/sapwright-sidecar.exe
          sha256sum sapwright-*.tgz dist/sidecar/sapwright-sidecar.exe > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes sapwright-*.tgz SHA256SUMS server.json
        env:
          GH_TOKEN: ${{ github.token }}
      - if: vars.PUBLISH_TO_NPM == 'true'
        run: npm publish ./sapwright-*.tgz --provenance
