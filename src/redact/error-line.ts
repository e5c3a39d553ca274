/* Which line of a program's output names its error. */

/** The surest sign first. */
const ERROR_SIGNS = [
  // How pytest, Rust, TAP and the linker mark the error itself.
  /^E {3}\s*\S|^thread '.{1,200} panicked at |^\s+error: (?:\|-|(?!'test failed')["'].*["'])$|: undefined reference to /,
  /(?:Error|Exception)(?: \[\w{1,60}\])?: +\S|\b(?:(?:E|ERR)_[A-Z_]{3}|E(?!RROR)[A-Z]{4,14}:)|^\s*expect\((?:received|jest\.fn\(\))\)\./,
  /\b(?:error|fatal|panic)(?: \w{1,12}|\[\w{1,12}\])?[:!\]] +\w/i,
  /\b(?:errors?|err!|fatal|panic(?:ked)?|fail(?:s|ed|ure)?|denied|refused|cannot|unable|invalid)\b/i,
  /\b(?:could not|not found|no such|timed out|timeout|missing|unknown|unexpected)\b|[✗✖×]/i,
];
/** Lines that mention an error without being it: stack frames, quoted source, warnings, JSON structure. */
const BYSTANDER = /^\s*(?:at |File "|throw |raise |(?:> +)?\d+ ?\| |(?:npm |\[)?warn|"\w+": [{[]$)/i;
const PASSED_TEST = /^\s*(?:[✓✔] |ok \d|--- PASS|=== RUN|# Subtest)|\.\.\. ok$| PASSED\b/;
/** Where a runner starts on its failures. Above it is what the tests logged, those that passed too. */
const FAILURES_HEADING =
  /^\s*(?:⎯+ Failed (?:Tests|Suites) |\d+ failing$|✖ failing tests:|1\) .{1,200} › )|^(?:=+ (?:FAILURES|ERRORS) =+|failures:|(?:FAIL|ERROR): \w+ \(.{1,200}\))$/;
/** Jest puts the error right below, with no sign of its own. */
const JEST_FAILURE = /^ {2}● (?!Console$|\w+ Warning)/;
/** Python prints the cause first, and the exception that ended the program last. */
const CHAINED_EXCEPTION =
  /^(?:The above exception was the direct cause|During handling of the above exception)/;

export function errorLineIndex(lines: readonly string[]): number | undefined {
  const jestError = lines.findIndex((line) => JEST_FAILURE.test(line)) + 1;
  if (jestError > 0 && jestError < lines.length) return jestError;
  const heading = lines.findIndex((line) => FAILURES_HEADING.test(line));
  const start = heading >= 0 ? heading : lines.findLastIndex((line) => CHAINED_EXCEPTION.test(line));
  return firstSign(lines, start) ?? (heading >= 0 ? heading : firstSign(lines, 0));
}

function firstSign(lines: readonly string[], start: number): number | undefined {
  for (const sign of ERROR_SIGNS) {
    const index = lines.findIndex(
      (line, at) => at >= start && sign.test(line) && !BYSTANDER.test(line) && !PASSED_TEST.test(line),
    );
    if (index >= 0) return index;
  }
  return undefined;
}
