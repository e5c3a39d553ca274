/*
 * Follows the local headers, since a pipe cannot be read from its end and an unfinished archive has no directory
 * there. The libraries need that directory, or end an entry at any signature, such as that of a zip inside it.
 */
import { crc32 } from 'node:zlib';
import { Bytes, type Chunks } from '../bytes.ts';
import { UnusableFileError } from '../unusable.ts';
import { DamagedPackingError, exactly, stretchOf, type Member } from './archive.ts';
import { inflate } from './inflate.ts';
import { unzstd } from './zstd.ts';

const [ENTRY, DESCRIPTOR, DIRECTORY, END] = ['PK\x03\x04', 'PK\x07\x08', 'PK\x01\x02', 'PK\x05\x06'];
const [IS_ENCRYPTED, HAS_DESCRIPTOR] = [1, 8];
const ZIP64_FIELD = 1;
const METHODS: Record<number, (input: Bytes) => Chunks> = { 0: (input) => input, 8: inflate, 93: unzstd };
/** With sizes of eight bytes, and the start of what follows. */
const DESCRIPTOR_BYTES = 26;
const END_BYTES = 22;

interface Entry {
  flags: number;
  method: number;
  checksum: number;
}

export async function* zipMembers(input: Bytes): AsyncGenerator<Member | undefined> {
  while ((await input.peek(4)).toString('latin1', 0, 4) === ENTRY) {
    const header = await exactly(input, 30, 'zip');
    const entry = {
      flags: header.readUInt16LE(6),
      method: header.readUInt16LE(8),
      checksum: header.readUInt32LE(14),
    };
    const name = (await exactly(input, header.readUInt16LE(26), 'zip')).toString();
    const size = packedSize(header, await exactly(input, header.readUInt16LE(28), 'zip'));
    const packed = new Bytes(
      entry.flags & HAS_DESCRIPTOR ? untilDescriptor(input, entry) : stretchOf(input, size, 'zip'),
    );
    yield /[\\/]$/.test(name) ? undefined : { name, chunks: unpacked(packed, entry) };
    await packed.skipRest();
  }
  await skipDirectory(input);
}

function packedSize(header: Buffer, extra: Buffer): number {
  const size = header.readUInt32LE(18);
  for (let at = 0; size === 0xffffffff && at + 20 <= extra.length; at += 4 + extra.readUInt16LE(at + 2))
    if (extra.readUInt16LE(at) === ZIP64_FIELD) return Number(extra.readBigUInt64LE(at + 12));
  return size;
}

/** A writer that cannot seek puts the size after the data. The true descriptor states its own distance from the start. */
async function* untilDescriptor(input: Bytes, entry: Entry): Chunks {
  for (let size = 0; ;) {
    const ahead = await input.peek(DESCRIPTOR_BYTES);
    if (ahead.length < DESCRIPTOR_BYTES) {
      yield* input;
      throw new DamagedPackingError('zip');
    }
    const last = ahead.length - DESCRIPTOR_BYTES;
    let at = ahead.indexOf(DESCRIPTOR);
    while (at >= 0 && at <= last && ahead.readUInt32LE(at + 8) !== (size + at) % 2 ** 32)
      at = ahead.indexOf(DESCRIPTOR, at + 1);
    const isFound = at >= 0 && at <= last;
    const bytes = await input.read(isFound ? at : last + 1);
    size += bytes.length;
    if (isFound) {
      const follows = ahead.toString('latin1', at + 16, at + 20);
      entry.checksum = (await input.read(follows === ENTRY || follows === DIRECTORY ? 16 : 24)).readUInt32LE(
        4,
      );
    }
    yield bytes;
    if (isFound) return;
  }
}

async function* unpacked(packed: Bytes, entry: Entry): Chunks {
  const unpack = METHODS[entry.method];
  if (!unpack || entry.flags & IS_ENCRYPTED)
    throw new UnusableFileError(
      'it is encrypted, or packed by a method other than deflate and zstd; unpack it first',
    );
  let checksum = 0;
  for await (const bytes of (await packed.peek(1)).length > 0 ? unpack(packed) : packed) {
    if (bytes.length > 0) checksum = crc32(bytes, checksum);
    yield bytes;
  }
  await packed.skipRest();
  if (checksum !== entry.checksum) throw new DamagedPackingError('zip');
}

/** An archive is whole if its entries lead up to the directory, and that has its end. */
async function skipDirectory(input: Bytes): Promise<void> {
  const opening = (await input.peek(4)).toString('latin1', 0, 4);
  let tail: Buffer = Buffer.alloc(0);
  if (opening === DIRECTORY || opening === END)
    // A comment of up to 64 KiB can follow the end.
    for await (const bytes of input) tail = Buffer.concat([tail.subarray(-END_BYTES - 0xffff), bytes]);

  const end = tail.lastIndexOf(END);
  if (end < 0 || end + END_BYTES > tail.length) throw new DamagedPackingError('zip');
}
