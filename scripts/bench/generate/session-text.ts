/* The made-up prose and code of the generated agent sessions. */
const WORDS =
  `the total of each invoice is rounded before tax so a refund can differ by one cent from its order check
  parser cache request handler returns early when list empty and test covers that case now`.split(/\s+/);

export type Random = () => number;

export function code(meanLines: number, random: Random): string[] {
  return Array.from(
    { length: upTo(2 * meanLines, random) },
    () => `  const ${word(random)} = ${word(random)}(${word(random)}, ${upTo(99, random)});`,
  );
}

export function prose(meanWords: number, random: Random): string {
  return `${Array.from({ length: upTo(2 * meanWords, random) }, () => word(random)).join(' ')}.`;
}

export function word(random: Random): string {
  return WORDS[upTo(WORDS.length, random) - 1]!;
}

export function upTo(most: number, random: Random): number {
  return 1 + Math.floor(random() * most);
}

export function passedTests(random: Random): string {
  return Array.from({ length: upTo(12, random) }, () => `ok ${prose(6, random)}`).join('\n');
}
