import { cleanText } from '../../redact/clean.ts';
import { Lines } from './lines.ts';
import type { Reading, Rule } from './rule.ts';
import { RULES } from './table.ts';

/** Characters. Compilers put their first error at the start, and runners their failures at the end. */
const HEAD = 50_000;
const TAIL = 150_000;
const LONGEST_LINE = 2000;
/** Ends a line that was cut. Half a secret would not be masked, so a part that reaches it is dropped whole. */
export const TOO_LONG = '\0';

/** What agents and npm put around a program's output. */
const WRAPPING =
  /^(?:$|Exit [Cc]ode:? -?\d+$|<returncode>|<\/?output>$|OBSERVATION:$|### Result$|> |npm (?:error|ERR!))/;

/** Nearly every line fails this one test, and meets no rule. */
const ANY_RULE = new RegExp(RULES.map(({ line }) => line.source.replace(/\(\?<\w+>/g, '(?:')).join('|'));

/** What the rules make of an output, in its order, and the lines that they did not use. */
export function read(output: string): { readings: Reading[]; rest: string } {
  const { ends, middle } = split(output);
  const whole = cleanText(ends).split('\n');
  const lines = whole.map((line) =>
    line.length > LONGEST_LINE ? line.slice(0, LONGEST_LINE) + TOO_LONG : line.trimEnd(),
  );
  const matches = new Map<Rule, number[]>();
  const candidates: { index: number; rule: Rule; nth: number }[] = [];
  lines.forEach((line, index) => {
    if (!ANY_RULE.test(line)) return;
    for (const rule of RULES.filter((each) => each.line.test(line))) {
      if (!matches.has(rule)) matches.set(rule, []);
      candidates.push({ index, rule, nth: matches.get(rule)!.push(index) - 1 });
    }
  });

  const first = lines.findIndex((line) => !WRAPPING.test(line));
  const last = lines.findLastIndex((line) => !WRAPPING.test(line));
  const taken = new Set<number>();
  const accepted = new Map<Rule, number>();
  const readings: Reading[] = [];
  for (const { index, rule, nth } of candidates) {
    if (taken.has(index)) continue;
    const { line, read: readMore, ...facts } = rule;
    const groups = { ...line.exec(lines[index]!)!.groups };
    const above = new Lines(lines, taken, (accepted.get(rule) ?? -1) + 1, index);
    const below = new Lines(lines, taken, index + 1, matches.get(rule)![nth + 1] ?? lines.length);
    const around = { above, below, isFirst: index === first, isLast: index === last };
    const more = readMore ? readMore(groups, around) : {};
    if (!more) continue;
    taken.add(index);
    accepted.set(rule, index);
    readings.push({ ...facts, ...groups, ...more });
  }
  if (readings.length === 0) return { readings, rest: output };
  const unused = whole.filter((line, index) => !taken.has(index) || line.length > LONGEST_LINE);
  return { readings, rest: unused.join('\n') + middle };
}

/** Cuts between lines. */
function split(output: string): { ends: string; middle: string } {
  if (output.length <= HEAD + TAIL) return { ends: output, middle: '' };
  const headEnd = Math.max(0, output.lastIndexOf('\n', HEAD));
  const tailBreak = output.indexOf('\n', output.length - TAIL);
  const tailStart = tailBreak < 0 ? output.length : tailBreak;
  return {
    ends: output.slice(0, headEnd) + output.slice(tailStart),
    middle: `\n${output.slice(headEnd, tailStart)}`,
  };
}
