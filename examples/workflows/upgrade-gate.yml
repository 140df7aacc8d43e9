# Reviews a pull request that moves a pinned version, as Dependabot's and Renovate's do, and fails it if the upgrade
# affects your config. Copy this to .github/workflows/ and set the values under `env`. See docs/upgrade.md.
name: Upgrade gate
on: pull_request

permissions:
  contents: read

env:
  STILLTRUE: git+https://github.com/OWNER/stilltrue.git#COMMIT # the git URL or tarball that you install it from
  REPO: acme/widget # the project that you run; a watch of it in watches/ is used if there is one
  CONFIG: deploy/widget.toml # or a .env file, a Compose file, a manifest or a chart's values
  PIN_FILE: deploy/Dockerfile # the file that the bot edits
  PIN: 'acme/widget:\K[^@\s]+' # a Perl-style expression that matches the version in it

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2 # the pull request's merge commit, whose first parent is the base
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - name: Install stilltrue
        run: |
          npm install --allow-git=root --prefix "$RUNNER_TEMP/stilltrue" "$STILLTRUE"
          echo "$RUNNER_TEMP/stilltrue/node_modules/.bin" >> "$GITHUB_PATH"
      - name: Review the upgrade
        env:
          GITHUB_TOKEN: ${{ github.token }}
        # The versions reach the command as quoted variables only, and `--` keeps one from passing for a flag.
        run: |
          pin() { git show "$1:$PIN_FILE" | grep -oP -m 1 -- "$PIN" || { echo "PIN matches nothing at $1" >&2; exit 2; }; }
          from=$(pin HEAD^)
          to=$(pin HEAD)
          if [ "$from" = "$to" ]; then exit 0; fi
          stilltrue upgrade --repo "$REPO" --config "$CONFIG" --fail-on affects-you --markdown \
            -- "$from" "$to" >> "$GITHUB_STEP_SUMMARY"
