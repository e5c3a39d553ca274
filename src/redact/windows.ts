const HASH_BASE = 0x01000193;

/** Visits each stretch of `length` characters, with its rolling hash. */
export function forEachWindow(
  text: string,
  length: number,
  visit: (end: number, hash: number) => void,
): void {
  let outgoingWeight = 1;
  for (let power = 0; power < length; power++) outgoingWeight = Math.imul(outgoingWeight, HASH_BASE);
  let hash = 0;
  for (let index = 0; index < text.length; index++) {
    const outgoing = index < length ? 0 : text.charCodeAt(index - length);
    hash = (Math.imul(hash, HASH_BASE) + text.charCodeAt(index) - Math.imul(outgoing, outgoingWeight)) | 0;
    if (index + 1 >= length) visit(index + 1, hash);
  }
}
