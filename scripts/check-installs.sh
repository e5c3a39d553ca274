#!/usr/bin/env bash
# Installs the package outside the checkout, from a tarball and from the local git URL: in a project, globally and with npx.
# Each install must give the checkout's bytes for every input named (default: the fixtures).
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
[ $# -gt 0 ] || set -- "$checkout/fixtures"

tarball=$(cd "$checkout" && npm pack --silent --pack-destination "$scratch" | tail -n 1)
"$checkout/node_modules/.bin/publint" run --strict "$scratch/$tarball"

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
  cat >record.ts <<'TS'
import { createTrace } from 'render-trace-report/record';
const trace = createTrace({ dir: 'recorded', command: 'installed' });
export const one: number = await trace.run(() => trace.step({ intent: 'count' }, async () => 1));
// @ts-expect-error A step needs an intent.
trace.step({});
TS
  "$checkout/node_modules/.bin/tsc" --strict --module nodenext --target es2022 use.ts record.ts
  node record.js
  node_modules/.bin/render-trace-report recorded --format json >recorded.json
  grep -q '"outcome": *"ok"' recorded.json
  echo "Installed from ${source##*/}: the same bytes for $# inputs, usable types, and a recorded trace."
done

cd "$scratch"
node "$checkout/scripts/render-trace-report.mjs" "$1" -o expected.html >/dev/null 2>&1
npm install --silent --global --prefix "$scratch/global" "git+file://$checkout"
global/bin/render-trace-report "$1" -o - 2>/dev/null | cmp - expected.html
npx --yes --silent "git+file://$checkout" "$1" -o - 2>/dev/null | cmp - expected.html
echo 'Installed globally, and run with npx: the same bytes.'
