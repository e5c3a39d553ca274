import type { Bytes, Chunks } from '../bytes.ts';
import { DamagedPackingError } from './archive.ts';

/** Node 20 has no zstd, so this is the reference decoder as WebAssembly. */
export async function* unzstd(input: Bytes): Chunks {
  const decoder = new (await import('zstddec/stream')).ZSTDDecoder();
  await decoder.init();

  // The decoder pulls without waiting, at most one piece for each that it gives. So one is always kept ready.
  let ready: Buffer | undefined;
  /** On corrupt data it gives empty pieces for ever. On sound data, each of them uses up some input. */
  let emptyLeft = 0;
  const pieces = decoder.decodeStreaming(
    (function* () {
      for (let bytes; (bytes = ready)?.length;) {
        ready = undefined;
        emptyLeft = bytes.length;
        yield bytes;
      }
    })(),
  );
  const step = (): Uint8Array | 'end' | 'fault' => {
    try {
      const { done, value } = pieces.next();
      if (done) return 'end';
      return value.length === 0 && emptyLeft-- <= 0 ? 'fault' : value;
    } catch {
      return 'fault';
    }
  };

  try {
    for (;;) {
      if (!ready && (await input.peek(1)).length > 0) ready = await input.next();
      const piece = step();
      if (typeof piece !== 'string') yield Buffer.from(piece.buffer);
      else {
        if (!ready) await input.skipRest();
        if (piece === 'fault') throw new DamagedPackingError('zstd');
        return;
      }
    }
  } finally {
    // It frees its memory only at the end of its input.
    ready = undefined;
    while (typeof step() !== 'string');
  }
}
