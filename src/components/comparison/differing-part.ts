/** A marker of redaction and a word are never cut in two. */
const TOKEN = /\[redacted[^[\]]*\]|[\p{L}\p{M}\p{N}_-]+|[^]/gu;

/** `text` in three: the start that it shares with `other`, the part that differs, and their shared end. */
export function splitAtDifference(text: string, other: string): [string, string, string] {
  const [own, theirs] = [text.match(TOKEN) ?? [], other.match(TOKEN) ?? []];
  const shortest = Math.min(own.length, theirs.length);
  let start = 0;
  while (start < shortest && isSame(own[start]!, theirs[start]!)) start++;
  let shared = 0;
  while (start + shared < shortest && isSame(own.at(-1 - shared)!, theirs.at(-1 - shared)!)) shared++;
  const end = own.length - shared;
  return [own.slice(0, start).join(''), own.slice(start, end).join(''), own.slice(end).join('')];
}

/** Each side numbers its markers by itself, so the numbers tell nothing. */
function isSame(token: string, other: string): boolean {
  return token.split('#')[0] === other.split('#')[0];
}
