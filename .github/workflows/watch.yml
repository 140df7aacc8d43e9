name: Watch

# GitHub turns a public repository's schedule off after 60 days without activity. A quiet watch still renews its
# snapshot once a week, and that commit is activity.
on:
  schedule:
    - cron: "23 */6 * * *"
  workflow_dispatch:

permissions: {}

concurrency:
  group: stilltrue

jobs:
  zeroclaw:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write
      issues: write
    steps:
      - uses: actions/checkout@v6
        with:
          # The branch as it is now, with the state of any run that this one waited for.
          ref: ${{ github.ref }}
      - uses: ./
        with:
          watches: watches/zeroclaw.yml
          publish: ${{ github.repository }}
          guides: true
        env:
          STILLTRUE_SLACK_WEBHOOK: ${{ secrets.STILLTRUE_SLACK_WEBHOOK }}
          STILLTRUE_DISCORD_WEBHOOK: ${{ secrets.STILLTRUE_DISCORD_WEBHOOK }}
