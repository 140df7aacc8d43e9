# One job for each watch. Replace OWNER, in both places, by the owner of the copy of stilltrue that you use.
name: stilltrue

on:
  schedule:
    - cron: "23 */6 * * *"
  workflow_dispatch:

permissions: {}

concurrency:
  group: stilltrue

jobs:
  list:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
    outputs:
      json: ${{ steps.list.outputs.json }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/checkout@v6
        with:
          repository: OWNER/stilltrue
          path: .stilltrue
      - run: bash .stilltrue/src/action/install.sh
      - id: list
        run: |
          json=$(node .stilltrue/dist/cli/main.js list --json)
          echo "json=$json" >> "$GITHUB_OUTPUT"

  check:
    needs: list
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write
      issues: write
    strategy:
      # One watch that fails must not cancel the others between publishing and pushing.
      fail-fast: false
      max-parallel: 8
      matrix:
        watch: ${{ fromJSON(needs.list.outputs.json).watches }}
    steps:
      - uses: actions/checkout@v6
        with:
          ref: ${{ github.ref }}
      - uses: OWNER/stilltrue@main
        with:
          watches: ${{ matrix.watch }}
          publish: ${{ github.repository }}
