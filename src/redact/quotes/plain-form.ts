/* A quote may be wrapped, joined into one line or escaped as a string. Texts are compared without these differences. */

const SPELLING = /(?:\s|\\{1,8}[nrt]){2,200}|[^\S ]|\\{1,8}(?:u[\da-fA-F]{4}|[nrt])?/g;

/** Cleaned text never holds it. It also stands for an escaped NUL, which the archive would drop. */
export const NO_TEXT = '\x01';

function plain(spelling: string): string {
  if (spelling.endsWith('u0000')) return NO_TEXT;
  if (/\\u/.test(spelling)) return String.fromCharCode(parseInt(spelling.slice(-4), 16));
  return spelling.endsWith('\\') ? '' : ' ';
}

export function plainForm(text: string): string {
  return text.includes('\\') ? text.replace(SPELLING, plain) : text.replace(/\s{2,200}|[^\S ]/g, ' ');
}

/** In lower case too. Only the dotted I would change its length. */
export function comparedForm(text: string): string {
  return plainForm(text).replaceAll('İ', 'i').toLowerCase();
}

/** A sentence that was made into a name or a URL, with spaces again. Each character keeps its place. */
export function withSpaces(text: string): string {
  return text.replace(/%20|[_+-]/g, (joint) => ' '.repeat(joint.length));
}

/** Where in `text` each character of its plain form starts, and then the end. */
export function plainOffsets(text: string): number[] {
  const offsets: number[] = [];
  let next = 0;
  for (const { 0: spelling, index } of text.matchAll(SPELLING)) {
    while (next < index) offsets.push(next++);
    if (plain(spelling) !== '') offsets.push(index);
    next = index + spelling.length;
  }
  while (next <= text.length) offsets.push(next++);
  return offsets;
}
