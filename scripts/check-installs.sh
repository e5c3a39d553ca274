#!/usr/bin/env bash
# Installs the package outside the checkout, from a tarball and from the local git URL.
# Each install must give the checkout's bytes for every input named (default: the fixtures).
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
[ $# -gt 0 ] || set -- "$checkout/fixtures"

tarball=$(cd "$checkout" && npm pack --silent --pack-destination "$scratch" | tail -n 1)

for source in "$scratch/$tarball" "git+file://$checkout"; do
  cd "$(mktemp -d "$scratch/project-XXXX")"
  echo '{"type":"module"}' >package.json
  npm install --silent "$source"
  for input in "$@"; do
    node_modules/.bin/render-trace-report "$input" -o installed.html >/dev/null 2>log || { cat log; exit 1; }
    node "$checkout/scripts/render-trace-report.mjs" "$input" -o - 2>/dev/null | cmp - installed.html
  done

  cat >use.ts <<'TS'
import { readReport, renderReport, type Outcome } from 'render-trace-report';
const report = await readReport(['traces'], { omitMessages: true });
export const outcome: Outcome = report.outcome;
export const page: string = await renderReport(report, 'html');
// @ts-expect-error The types are real, not `any`.
export const wrong: number = report.runs[0].title;
TS
  "$checkout/node_modules/.bin/tsc" --noEmit --strict --module nodenext --target es2022 use.ts
  echo "Installed from ${source##*/}: the same bytes for $# inputs, and usable types."
done
