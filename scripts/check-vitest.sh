#!/usr/bin/env bash
# Usage: check-vitest.sh NEWEST_NODE
# Runs the tests of the fixture and the reporter with the oldest and the newest Vitest that package.json allows.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
range=$(node -p 'require("./package.json").peerDependencies.vitest')
oldest=${range%% *}

check() {
  local version=$1 folder
  folder=$(mktemp -d "$scratch/XXXX")
  (cd "$folder" && echo '{}' >package.json && npm install --silent "vitest@$version")
  export VITEST_PACKAGE=$folder/node_modules/vitest
  node node_modules/vitest/vitest.mjs run --project command test/vitest
  echo "Passed with $(node "$VITEST_PACKAGE/vitest.mjs" --version)."
}

check "${oldest#>=}"
# npm picks a version that the running Node supports.
PATH=$(dirname "$1"):$PATH check "$range"
