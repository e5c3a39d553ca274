import type { FrontMatter, ReadingProblem } from '../../model/snapshot.ts';
import { formatCount } from '../../common/units.ts';
import { MAX_FRONT_MATTER_CHARACTERS, MAX_FRONT_MATTER_NESTING } from '../limits.ts';
import { parseAsClaude, parseLeniently } from './loose-yaml.ts';

const KEY = /^([A-Za-z_][\w-]*)\s*:(?:\s|$)/;

export interface ParsedFrontMatter {
  /** The line of the closing `---`, or 0. */
  lineEnd: number;
  frontMatter?: FrontMatter;
  problem?: ReadingProblem;
}

export function parseFrontMatter(lines: readonly string[]): ParsedFrontMatter {
  if (lines[0]?.trimEnd() !== '---') return { lineEnd: 0, problem: lateStart(lines) };
  const closing = lines.findIndex((line, index) => index > 0 && /^ ?---/.test(line));
  if (closing < 0) {
    const problem = { line: 1, message: 'The front matter is never closed with a line of ---.' };
    return KEY.test(lines[1] ?? '') ? { lineEnd: 0, problem } : { lineEnd: 0 };
  }

  const body = lines.slice(1, closing);
  const excess = excessOf(body.join('\n'));
  if (excess) {
    const message = `The front matter is ${excess}, and was not read.`;
    return { lineEnd: closing + 1, frontMatter: { keys: [] }, problem: { kind: 'limit', line: 1, message } };
  }
  const keys = body.flatMap((text, index) => {
    const name = KEY.exec(text)?.[1];
    return name === undefined ? [] : [{ name, line: index + 2 }];
  });
  const parsed = parseLeniently(body);
  // Only Claude reads `paths`, and it forgives other faults than the rest.
  const byClaude = 'paths' in parsed.values || parsed.brokenLine !== undefined ? parseAsClaude(body) : parsed;
  const values = { ...parsed.values, paths: byClaude.values.paths };
  const brokenLine = parsed.brokenLine ?? byClaude.brokenLine;
  const result = { lineEnd: closing + 1, frontMatter: { keys, ...factsOf(values) } };
  if (brokenLine === undefined) return result;
  return { ...result, problem: { line: brokenLine + 1, message: 'The front matter is not valid YAML.' } };
}

/** Below a blank line or a banner it is plain text, and scopes nothing. */
function lateStart(lines: readonly string[]): ReadingProblem | undefined {
  const first = lines.findIndex((line) => !/^(?:<!--.*-->)?$/.test(line.trim()));
  if (lines[first]?.trimEnd() !== '---' || !/^[a-z][\w-]*:(?:\s|$)/.test(lines[first + 1] ?? ''))
    return undefined;
  return { line: first + 1, message: 'Front matter must start on the first line.' };
}

function excessOf(yaml: string): string | undefined {
  if (yaml.length > MAX_FRONT_MATTER_CHARACTERS)
    return `longer than the limit of ${formatCount(MAX_FRONT_MATTER_CHARACTERS)} characters`;
  let [brackets, onLine] = [0, 0];
  for (const [mark] of yaml.matchAll(/[[\]{}\n]|[-?:](?=[ \t])/g)) {
    if (mark === '[' || mark === '{') brackets++;
    else if (mark === ']' || mark === '}') brackets = Math.max(brackets - 1, 0);
    else onLine = mark === '\n' ? 0 : onLine + 1;
    if (brackets + onLine > MAX_FRONT_MATTER_NESTING)
      return `nested deeper than the limit of ${MAX_FRONT_MATTER_NESTING} levels`;
  }
  return undefined;
}

function factsOf(values: Record<string, unknown>): Omit<FrontMatter, 'keys'> {
  const facts: Omit<FrontMatter, 'keys'> = {};
  for (const key of ['paths', 'globs', 'applyTo'] as const) {
    const globs = [values[key]]
      .flat(2)
      .flatMap((value) => (typeof value === 'string' ? splitGlobs(value) : []));
    if (globs.length > 0) facts[key] = globs;
  }
  const { name, description, alwaysApply, excludeAgent } = values;
  if (typeof name === 'string' && name.trim()) facts.name = name.trim();
  if (typeof description === 'string' ? description.trim() : description) facts.hasDescription = true;
  if (isTrue(alwaysApply)) facts.alwaysApply = true;
  if (isTrue(values['disable-model-invocation'])) facts.disablesModelInvocation = true;
  if (excludeAgent) facts.excludesAgent = true;
  return facts;
}

function isTrue(value: unknown): boolean {
  return value === true || value === 'true';
}

/** At commas, but not those inside braces. */
function splitGlobs(list: string): string[] {
  const globs = [''];
  let depth = 0;
  for (const character of list) {
    if (character === '{') depth++;
    if (character === '}') depth--;
    if (character === ',' && depth <= 0) globs.push('');
    else globs[globs.length - 1] += character;
  }
  return globs.map((glob) => glob.trim()).filter(Boolean);
}
