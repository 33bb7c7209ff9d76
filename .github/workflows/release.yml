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
    timeout-minutes: 30
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Check that the tag names the version
        run: test "v$(jq -r .version deno.json)" = "$GITHUB_REF_NAME"
      - run: npx -y deno@2.9.6 task package --all
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes dist/release/* scripts/install.sh
        env:
          GH_TOKEN: ${{ github.token }}
