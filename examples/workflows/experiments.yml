# Copy to .github/workflows/ in your copy of stilltrue. The job runs other people's code, so give it no secret.
name: Experiments

on:
  schedule:
    - cron: "41 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  run:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm ci
      - run: node dist/cli/main.js check --run --watch examples/openai.yml --fail-on fails,contradicted
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: observations
          path: |
            snapshots/openai/
            reports/openai/
