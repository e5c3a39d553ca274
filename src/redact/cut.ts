/* A cut text fits its limit, note included, so that cutting it again changes nothing. */
import { CUT, cutNote, markAround } from './marks.ts';

export function cutEnd(text: string, limit: number): string {
  return text.length <= limit ? text : text.slice(0, boundaryBefore(text, limit - CUT.length)) + CUT;
}

export function cutEndCounted(text: string, limit: number, cutEarlier = 0): string {
  if (text.length <= limit && cutEarlier === 0) return text;
  const length = text.length + cutEarlier;
  const end = boundaryBefore(text, Math.min(text.length, limit - cutNote(length, 'character').length));
  return text.slice(0, end) + cutNote(length - end, 'character');
}

/** For error text, where the cause is as often at the end as at the start. */
export function cutMiddle(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const tailLength = Math.floor(limit / 3);
  return cutEnd(text, limit - tailLength) + text.slice(boundaryAfter(text, text.length - tailLength));
}

function boundaryBefore(text: string, index: number): number {
  return markAround(text, index)?.start ?? (splitsPair(text, index) ? index - 1 : index);
}

function boundaryAfter(text: string, index: number): number {
  const start = markAround(text, index)?.end ?? (splitsPair(text, index) ? index + 1 : index);
  // Without the character before them, a selector and a joiner would not survive the next cleaning.
  return start + /^\ufe0f?[\u200c\u200d]?/.exec(text.slice(start, start + 2))![0].length;
}

function splitsPair(text: string, index: number): boolean {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff;
}
