import type { DraftRun } from '../../model/draft.ts';

/** Where a source lies. One from a stored report has only the path that the report gave it. */
export interface Origin {
  path: string;
  absolutePath?: string;
}

export interface TraceFile extends Origin {
  runs: DraftRun[];
}

const COMMON_WORDS =
  /^(?:traces?|runs?|tests?|evals?|events|logs?|sessions?|debug|jsonl?|otlp|(?:retry|attempt)\d*)$/;

export function wordsOf(text: string): string[] {
  const plain = text.normalize('NFKD').replace(/\p{M}|['’]/gu, '');
  return plain.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** A word that any trace's path may have, so that it tells none from another. */
export function isCommonWord(word: string): boolean {
  return COMMON_WORDS.test(word);
}

/** A path may come from another system, so either slash parts it. */
export function segmentsOf(path: string): string[] {
  return path.split(/[\\/]/).filter((segment) => !/^\.{0,2}$/.test(segment));
}
