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

/** Lines that repeat an error's message: the source that raises it, and the errors that caused it. */
const REPEAT = /^[\s>\d|#]*(?:raise|throw|assert) |^[\w.]+(?:Error|Exception): /;

const anywhere = matcherOf(RULES.filter(({ only }) => !only));
const atStart = matcherOf(RULES.filter(({ only }) => only));
const atEnd = matcherOf(RULES.filter(({ only }) => only === 'at an end'));

interface Match {
  rule: Rule;
  index: number;
  /** The rule's next match. That no rule reads past it keeps the work linear. */
  next: number;
}

/** What the rules make of an output, in its order, and the lines that they did not use. */
export function read(output: string): { readings: Reading[]; rest: string } {
  const { ends, middle } = split(output);
  const whole = cleanText(ends).split('\n');
  const lines = whole.map((line) =>
    line.length > LONGEST_LINE ? line.slice(0, LONGEST_LINE) + TOO_LONG : line.trimEnd(),
  );
  const taken = new Set<number>();
  const accepted = new Map<Rule, number>();
  const readings: Reading[] = [];
  for (const { rule, index, next } of matchesIn(lines)) {
    if (taken.has(index)) continue;
    const { check, rejection, mayBeLogged } = rule;
    const groups = { ...rule.line.exec(lines[index]!)!.groups };
    const above = new Lines(lines, taken, (accepted.get(rule) ?? -1) + 1, index);
    const below = new Lines(lines, taken, index + 1, next);
    const more = rule.read ? rule.read(groups, { above, below }) : {};
    if (!more) continue;
    taken.add(index);
    accepted.set(rule, index);
    readings.push({ check, rejection, mayBeLogged, ...groups, ...more });
  }
  if (readings.length === 0) return { readings, rest: output };
  const unused = whole.filter(
    (line, index) => line.length > LONGEST_LINE || !(taken.has(index) || REPEAT.test(line)),
  );
  return { readings, rest: unused.join('\n') + middle };
}

function matchesIn(lines: readonly string[]): Match[] {
  const first = lines.findIndex((line) => !WRAPPING.test(line));
  const last = lines.findLastIndex((line) => !WRAPPING.test(line));
  const matches: Match[] = [];
  const latest = new Map<Rule, Match>();
  lines.forEach((line, index) => {
    const atEdge = index === first ? atStart : index === last ? atEnd : undefined;
    for (const rule of atEdge ? [...anywhere(line), ...atEdge(line)] : anywhere(line)) {
      const match = { rule, index, next: lines.length };
      const earlier = latest.get(rule);
      if (earlier) earlier.next = index;
      latest.set(rule, match);
      matches.push(match);
    }
  });
  return matches;
}

/** Nearly every line fails one test of all the patterns together, and meets no single rule. */
function matcherOf(rules: Rule[]): (line: string) => Rule[] {
  const any = new RegExp(rules.map(({ line }) => line.source.replace(/\(\?<\w+>/g, '(?:')).join('|'));
  return (line) => (any.test(line) ? rules.filter((rule) => rule.line.test(line)) : []);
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
