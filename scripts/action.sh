#!/usr/bin/env bash
# The steps of action.yml. Inputs come only as INPUT_* variables, and are never run as code.
set -eo pipefail

home=$(cd "$(dirname "$0")/.." && pwd)

cli() {
  node "$home/scripts/render-trace-report.mjs" "$@"
}

refuse() {
  echo "::error title=render-trace-report::$1"
  exit 2
}

prepare() {
  [[ -n $INPUT_PATH$INPUT_RESULTS$INPUT_INSTRUCTIONS_BASE ]] || refuse 'Give path, results or instructions-base.'
  [[ $INPUT_NAME =~ ^[[:alnum:]][[:alnum:]\ ._-]*$ ]] || refuse 'A name holds only letters, digits, spaces, ".", "_" and "-".'
  node -e 'const [major, minor] = process.versions.node.split("."); process.exit(+(major * 1000 + +minor < 20019))' ||
    refuse 'This step needs Node 20.19 or later; put actions/setup-node before it.'
  [[ -f $home/dist/command.js ]] || (cd "$home" && npm run --silent setup)

  [[ -n $INPUT_PATH$INPUT_RESULTS ]] || return 0
  # Each job has a baseline of its own. A workflow's name may hold a comma, which a key may not.
  local job
  job=$(printf '%s\n' "$GITHUB_WORKFLOW" "$GITHUB_JOB" "$INPUT_NAME" | cksum)
  echo "cache-prefix=render-trace-report-${job% *}-" >>"$GITHUB_OUTPUT"
}

report() {
  local flags=(--out-dir "$INPUT_NAME" --baseline "$INPUT_NAME/report.json") item status=0
  set -f
  for item in ${INPUT_FAIL_ON//,/ }; do flags+=("--fail-on=$item"); done
  local IFS=$'\r\n'
  for item in $INPUT_ARGUMENTS; do flags+=("$item"); done
  set +f
  for item in $INPUT_RESULTS; do flags+=("--results=$item"); done
  # shellcheck disable=SC2086 # A path on each line, and patterns match.
  cli ci "${flags[@]}" -- $INPUT_PATH || status=$?

  # Only what was written is uploaded: the folder may hold traces too, and those are not redacted.
  local written=$INPUT_NAME/.render-trace-report
  if [[ -s $written ]]; then
    { echo 'files<<END' && sed "s|^[^ ]*  |$INPUT_NAME/|" "$written" && echo END; } >>"$GITHUB_OUTPUT"
  fi
  return "$status"
}

instructions() {
  local base=$INPUT_INSTRUCTIONS_BASE depth=() findings status=0
  if ! git rev-parse --quiet --verify --end-of-options "$base^{commit}" >/dev/null; then
    # A checkout holds one commit by default. One that holds them all must stay so.
    [[ $(git rev-parse --is-shallow-repository) == false ]] || depth=(--depth=1)
    git fetch --quiet --no-tags "${depth[@]}" -- origin "${base#origin/}" ||
      refuse 'instructions-base is not in the checkout, and could not be fetched from origin.'
    base=$(git rev-parse FETCH_HEAD)
  fi
  cli instructions diff --format markdown -- "$base" | tee -a "$GITHUB_STEP_SUMMARY"

  findings=$(cli instructions check --no-home) || status=$?
  echo "$findings"
  # Indented, it is a code block that nothing in it can end.
  printf '\n### Instruction check\n\n    %s\n' "${findings//$'\n'/$'\n'    }" >>"$GITHUB_STEP_SUMMARY"
  return "$status"
}

"$1"
