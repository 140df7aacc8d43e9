#!/usr/bin/env bash
# Runs the seeded tests of kills and of histories for longer than `npm test` does: soak.sh [KILLS [HISTORIES]]
set -euo pipefail
cd "$(dirname "$0")/.."

KILLS=${1:-200} HISTORIES=${2:-500} npx vitest run \
  test/faults/interrupted.test.ts test/check/histories.test.ts test/upstream/delivery/histories.test.ts
