#!/usr/bin/env bash
# Usage: check-nodes.sh OTHER_NODE [INPUT...]
# The built command must print and write the same bytes on the other Node as on the one in the PATH:
# for every input named (default: the fixtures), for a large session, and for a project's instructions.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
other=$1
shift
[ $# -gt 0 ] || set -- "$checkout/fixtures"
[ "$("$other" --version)" != "$(node --version)" ] || { echo "Both are Node $(node --version)." >&2; exit 1; }

# Large enough that its page is compressed in threads.
(cd "$checkout" && node --import tsx --input-type=module) >"$scratch/large.jsonl" <<'JS'
import { claudeCodeRecords } from './scripts/bench/generate/claude-code.ts';
import { seededRandom } from './scripts/bench/random.ts';
for (const record of claudeCodeRecords(3000, seededRandom(1))) console.log(JSON.stringify(record));
JS

project=$scratch/project
mkdir -p "$project/.claude/rules" "$project/src"
cp -r "$checkout"/docs/*.md "$project"
printf '# Größe İ 日本語\n\n@usage.md\n@gone.md\n\nSee [CI](ci.md).\n' | tee "$project/CLAUDE.md" >"$project/AGENTS.md"
printf -- '---\npaths: ["src/**"]\n---\nKeep each report small.\n' >"$project/.claude/rules/src.md"

# Standard error is compared too, so that a new Node's deprecation warning fails the check.
call() {
  calls=$((calls + 1))
  local status=0
  "$node" "$checkout/scripts/render-trace-report.mjs" "$@" >"$calls.out" 2>"$calls.err" || status=$?
  echo "$status" >"$calls.status"
  [ "$status" -lt 2 ] || { cat "$calls.err" >&2; exit 1; }
}

write_all() {
  local node=$1 calls=0 input query
  mkdir "$2" && cd "$2"
  shift 2
  for input in "$@" "$scratch/large.jsonl"; do
    call "$input" --include-content -o "$calls.html"
    call ci "$input" --baseline "$checkout/fixtures" --out-dir "$calls.ci"
    call runs "$input" --io
  done
  call diff "$checkout/fixtures/reports/version-1.json" "$checkout/fixtures" -o diff.html
  call diff "$checkout/fixtures/reports/version-1.json" "$checkout/fixtures" --format json
  call "$checkout/fixtures" --instructions "$project" -o instructions.html
  for query in effective 'search report' 'graph --format canvas' 'check --format sarif'; do
    # shellcheck disable=SC2086
    call instructions $query --root "$project" --no-home
  done
}

(write_all node "$scratch/this" "$@")
(write_all "$other" "$scratch/other" "$@")
diff --recursive --brief "$scratch/this" "$scratch/other"
echo "Node $(node --version) and $("$other" --version): the same bytes in $(find "$scratch/this" -type f | wc -l) files."
