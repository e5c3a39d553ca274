// Signs that a path in prose was never meant to exist in this checkout.
import { countLeading } from '../../common/collections.ts';
import type { InstructionFile, SpanBounds } from '../../model/snapshot.ts';

const PATTERN = /[<>{}*$%|?=\\…]|\.\.\.|\[[A-Z_ -]+\]/;
const PLACEHOLDER_WORD =
  /(?:^|[/_.-])(?:foo|bar|baz|qux|xyz|xxx+|nnn+|yyyy|my|your|some|path\/to|name|placeholder)(?:$|[/_.-])/i;
const PLACEHOLDER_NAME =
  /(?:^|\/)(?:(?:[Mm]y|[Yy]our|Some|Foo|Example)[A-Z]|(?:example|file|new-[\w-]+)\.\w+$)/;
const UNTRACKED_FOLDER =
  /(?:^|\/)(?:node_modules|vendor|site-packages|\.?venv|dist|build|out|target|bin|obj|coverage|_*generated_*|gen|\.?te?mp|\.?cache|logs?|\.git|\.next)(?:\/|$)/;
const UNTRACKED_FILE =
  /(?:^|[/._-])(?:local|env|secrets?|credentials|gen|generated|override)(?:$|[/._-])|\.(?:log|db|sqlite3?|pem|key)$/;

const ELSEWHERE =
  /\b(?:(?:that|other|another|separate|sibling|external|their|its|own|private|user's) (?:\S+ )?(?:repo|repository|project|package)|upstream|dependency|third-party)\b/i;
const NOT_YET_OR_NO_LONGER =
  /\b(?:creat(?:e|es|ed)|generat(?:e|es|ed)|planned|(?:git-?)?ignored|untracked|optional\w*|exists?|present|removed|deleted|renamed|moved|former\w*|previously|no longer|gone|instead of)\b/i;
const DOUBT =
  /\b(?:writ(?:e|es|ten)|sav(?:e|es|ed)|outputs?|produc(?:e|es|ed)|emit\w*|copy|add|new|will|would|if|unless|old|legacy|deprecated|no|not|never|don't|avoid)\b/i;
const EXAMPLE = /\b(?:e\.g\b|examples?\b|for instance|such as|like\b|say\b|suppose|templates?\b)|->|→/i;

/** What builds and people make, but git does not keep. */
export function isUntracked(path: string): boolean {
  return UNTRACKED_FOLDER.test(path) || UNTRACKED_FILE.test(path);
}

export function looksUnreal(path: string): boolean {
  return [PATTERN, PLACEHOLDER_WORD, PLACEHOLDER_NAME].some((sign) => sign.test(path)) || isUntracked(path);
}

/** Whether the words call a path an example, or place it in another repository or time. */
export function rulesOut(words: string): boolean {
  return [ELSEWHERE, NOT_YET_OR_NO_LONGER, EXAMPLE].some((sign) => sign.test(words));
}

/** Weaker signs, which are enough where nothing but its absence speaks against a path. */
export function castsDoubt(words: string): boolean {
  return rulesOut(words) || DOUBT.test(words);
}

/** The sentence that holds a path, its heading, and the lead-in of its list, without their code. */
export function wordsAround(
  file: InstructionFile,
  lines: readonly string[],
  line: number,
  written: string,
): string {
  const index = countLeading(file.spans.length, (at) => file.spans[at]!.lineEnd < line);
  const span = file.spans[index];
  if (!span) return '';
  const textOf = ({ lineStart, lineEnd }: SpanBounds): string =>
    lines.slice(lineStart - 1, lineEnd).join(' ');
  const own = span.kind === 'table' ? (lines[line - 1] ?? '') : textOf(span);
  const sentence = own.split(/(?<!\be\.g|\bi\.e)[.!?]\s+(?=[A-Z])/).find((part) => part.includes(written));

  const before = file.spans.slice(0, index);
  const heading = before.findLast(({ kind }) => kind === 'heading');
  const leadIn = span.kind === 'item' ? before.findLast(({ kind }) => kind !== 'item') : undefined;
  const nearby = [sentence ?? own, ...[heading, leadIn].flatMap((other) => (other ? textOf(other) : []))];
  return [...nearby, ELSEWHERE.exec(own)?.[0]].join(' ').replace(/`[^`]*`/g, ' ');
}
