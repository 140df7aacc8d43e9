#!/usr/bin/env bash
# Installs the package in an empty folder, from its tarball and from the last commit, and uses it as a user would.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

git init -q -b main "$scratch/upstream"
# A file of this size is parsed on another thread.
{ echo 'pub const RETRIES: u32 = 2;'; seq -f 'pub fn step_%.0f() {}' 20000; } > "$scratch/upstream/lib.rs"
git -C "$scratch/upstream" add .
git -C "$scratch/upstream" -c user.name=Test -c user.email=test@example.invalid commit -q -m Start
git -C "$scratch/upstream" tag v1.0.0
(cd "$project" && npm pack --silent --pack-destination "$scratch" > /dev/null)

for source in "$scratch"/stilltrue-*.tgz "git+file://$project"; do
  cd "$(mktemp -d "$scratch/user-XXXX")"
  echo '{}' > package.json
  npm install --allow-git=root --silent --no-audit --no-fund "$source"
  mkdir watches
  cat > watches/widget.yml <<'WATCH'
repo: acme/widget
git: ../../upstream
release: v1.0.0
branch: main
claims:
  retries: { value: 2, evidence: [{ file: lib.rs, symbol: RETRIES }] }
WATCH
  cat > use.mts <<'PROGRAM'
import { check, loadWatch, type Verdict } from 'stilltrue';

const result = await check(await loadWatch('watches/widget.yml'), { cache: 'cache' });
const verdict: Verdict | undefined = result.claims[0]?.at.main?.verdict;
// @ts-expect-error The types are real ones.
const name: number = result.watch;
if (verdict !== 'holds') throw new Error(`${name}: ${verdict}`);
PROGRAM
  node_modules/.bin/stilltrue demo > demo.txt
  grep -q 'is released in v1.1.0' demo.txt
  node_modules/.bin/stilltrue check --cache command-cache --json > check.json
  grep -q '"verdict":"holds"' check.json
  "$project/node_modules/.bin/tsc" --strict --module nodenext --target es2022 --types node --typeRoots "$project/node_modules/@types" use.mts
  node use.mjs
  echo "installed and used: ${source%%/*}${source##*/}"
done
