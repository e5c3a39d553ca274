import { Header } from 'tar/header';
import { Pax } from 'tar/pax';
import { Bytes } from '../bytes.ts';
import { DamagedPackingError, exactly, stretchOf, type Member } from './archive.ts';

const BLOCK = 512;
const MOST_EXTENSION_BYTES = 1_000_000;
const REGULAR = new Set(['File', 'OldFile', 'ContiguousFile']);

/** Yields undefined for an entry that is no regular file, which counts towards the limit too. */
export async function* tarMembers(input: Bytes): AsyncGenerator<Member | undefined> {
  let extension: { path?: string; size?: number } = {};
  let isWhole = false;
  // Archives that were joined with `cat` go on after the empty blocks that end each.
  while ((await input.peek(1)).length > 0) {
    const header = headerOf(await exactly(input, BLOCK, 'tar'));
    if ((isWhole = header.nullBlock)) {
      const filler = (await input.peek(1)).findIndex((byte) => byte !== 0);
      await input.next(filler < 0 ? Infinity : filler - (filler % BLOCK));
      continue;
    }
    const { type } = header;
    let size = header.size ?? 0;
    if (type === 'ExtendedHeader' || type === 'NextFileHasLongPath') {
      if (size > MOST_EXTENSION_BYTES) throw new DamagedPackingError('tar');
      const text = (await exactly(input, size, 'tar')).toString();
      extension = type === 'ExtendedHeader' ? Pax.parse(text) : { path: text.split('\0', 1)[0] };
      yield undefined;
    } else {
      size = extension.size ?? size;
      const chunks = new Bytes(stretchOf(input, size, 'tar'));
      yield REGULAR.has(type) ? { name: extension.path ?? header.path ?? '', chunks } : undefined;
      await chunks.skipRest();
      extension = {};
    }
    await exactly(input, (BLOCK - (size % BLOCK)) % BLOCK, 'tar');
  }
  await input.skipRest();
  if (!isWhole) throw new DamagedPackingError('tar');
}

function headerOf(block: Buffer): Header {
  try {
    const header = new Header(block);
    if (header.nullBlock || (header.cksumValid && (header.size ?? 0) >= 0)) return header;
  } catch {
    // A number that is none.
  }
  throw new DamagedPackingError('tar');
}
