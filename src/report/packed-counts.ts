/*
 * Whole numbers from 0 up, as text that JSON need not escape. Each is written in base 32, lowest digit
 * first, with one range of characters for its last digit and another for those before it.
 */
const BASE = 32;
const LAST_DIGITS = '0'.charCodeAt(0);
const EARLIER_DIGITS = '^'.charCodeAt(0);
/** Of the largest safe integer. */
const MOST_DIGITS = 11;

const decoder = new TextDecoder();
/** Most lists are short, and making a typed array for each would take longer than filling it. */
const scratch = new Uint8Array(65_536);

export function packCounts(counts: readonly number[]): string {
  let bytes = scratch;
  let end = 0;
  for (let index = 0; index < counts.length; index++) {
    if (end + MOST_DIGITS > bytes.length) bytes = doubled(bytes);
    let rest = counts[index]!;
    for (; rest >= BASE; rest = Math.floor(rest / BASE)) bytes[end++] = EARLIER_DIGITS + (rest & (BASE - 1));
    bytes[end++] = LAST_DIGITS + rest;
  }
  return decoder.decode(bytes.subarray(0, end));
}

export function unpackCounts(text: string): number[] {
  const counts: number[] = [];
  for (let index = 0, count = 0, weight = 1; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code >= EARLIER_DIGITS) {
      count += (code - EARLIER_DIGITS) * weight;
      weight *= BASE;
    } else {
      counts.push(count + (code - LAST_DIGITS) * weight);
      count = 0;
      weight = 1;
    }
  }
  return counts;
}

function doubled(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  const larger = new Uint8Array(bytes.length * 2);
  larger.set(bytes);
  return larger;
}
