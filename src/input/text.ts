import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { TextDecoder } from 'node:util';

/** UTF-8, or the UTF-16 that a byte-order mark announces. */
export function decoderFor(opening: Buffer): TextDecoder {
  return new TextDecoder(getBOMEncoding(opening) ?? 'utf-8');
}
