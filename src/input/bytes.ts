export type Chunks = AsyncIterable<Buffer>;

/** A stream that can be looked into before it is read, and read by several in turn. A fault comes after all that preceded it. */
export class Bytes implements Chunks {
  readonly #source: AsyncIterator<Buffer>;
  #ahead: Buffer = Buffer.alloc(0);
  #isEnded = false;
  #fault?: unknown;

  constructor(source: Chunks) {
    this.#source = source[Symbol.asyncIterator]();
  }

  /** At least this many bytes, unless the stream ends or fails before. */
  async peek(size: number): Promise<Buffer> {
    while (this.#ahead.length < size && !this.#isEnded) {
      try {
        const { done, value } = await this.#source.next();
        if (done) this.#isEnded = true;
        else this.#ahead = this.#ahead.length > 0 ? Buffer.concat([this.#ahead, value]) : value;
      } catch (error) {
        this.#isEnded = true;
        this.#fault = error;
      }
    }
    return this.#ahead;
  }

  /** Fewer only at the end. */
  async read(size: number): Promise<Buffer> {
    const bytes = (await this.peek(size)).subarray(0, size);
    if (bytes.length === 0 && size > 0 && this.#fault) throw this.#fault;
    this.#ahead = this.#ahead.subarray(bytes.length);
    return bytes;
  }

  /** What is at hand, up to `most`. Empty at the end. */
  async next(most = Infinity): Promise<Buffer> {
    return this.read(Math.min(most, (await this.peek(1)).length || 1));
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Buffer> {
    for (let bytes; (bytes = await this.next()).length > 0;) yield bytes;
  }

  async skipRest(): Promise<void> {
    while ((await this.next()).length > 0);
  }

  async close(): Promise<void> {
    await this.#source.return?.();
  }
}

/** Throws `tooLarge()` past the limit. */
export async function allOf(chunks: Chunks, limit: number, tooLarge: () => Error): Promise<Buffer> {
  const pieces: Buffer[] = [];
  let size = 0;
  for await (const bytes of chunks) {
    if ((size += bytes.length) > limit) throw tooLarge();
    pieces.push(bytes);
  }
  return Buffer.concat(pieces);
}
