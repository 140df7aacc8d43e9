#!/usr/bin/env bash
# Installs and builds stilltrue in its own folder, which a job may use more than once.
set -euo pipefail
cd "$(dirname "$0")/../.."

# The compiler is a development dependency, and the job may have set NODE_ENV=production.
[ -d node_modules ] || npm ci --include=dev --ignore-scripts --no-audit --no-fund
[ -d dist ] || npm run --silent build
