/** Ten characters from two 32-bit multiplicative hashes. It tells texts apart, and hides nothing. */
export function shortHash(...parts: (string | number | undefined)[]): string {
  const text = parts.join('\0');
  let first = 0x811c9dc5;
  let second = 0x9e3779b9;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    first = Math.imul(first ^ code, 0x01000193);
    second = Math.imul(second ^ (second >>> 15) ^ code, 0x85ebca6b);
  }
  return [first, second].map((half) => (half >>> 0).toString(36).padStart(5, '0').slice(-5)).join('');
}
