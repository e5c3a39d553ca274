/** A slice keeps the whole of its string in memory; a copy does not. */
export function detached(text: string): string {
  return Buffer.from(text).toString();
}
