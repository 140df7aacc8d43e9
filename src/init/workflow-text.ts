/** What stands for the Action's address until the user fills it in. */
export const UNKNOWN_ACTION = 'OWNER/stilltrue@main';

/** The workflow that checks on a schedule and publishes to its own repository. With no `watches` it has the default ones. */
export function workflowText(action: string, watches: string[]): string {
  const chosen = watches.length > 0 ? `          watches: ${JSON.stringify(watches.join('\n'))}\n` : '';
  return `name: stilltrue

on:
  schedule:
    - cron: "23 */6 * * *"
  workflow_dispatch:

permissions:
  contents: write
  issues: write

concurrency:
  group: stilltrue

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          ref: \${{ github.ref }}
      - uses: ${action}
        with:
${chosen}          publish: \${{ github.repository }}
`;
}
