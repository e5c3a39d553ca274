import { formatBytes, formatCount } from '../../common/units.ts';
import { Bytes, type Chunks } from '../bytes.ts';
import { readBytes } from '../chunks.ts';
import { isSearchedPath, type InputFile } from '../find-files.ts';
import { LIMITS } from '../limits.ts';
import { progress } from '../progress.ts';
import { LimitError, UnusableFileError } from '../unusable.ts';
import type { Member } from './archive.ts';
import { gunzip } from './inflate.ts';
import { tarMembers } from './tar.ts';
import { zipMembers } from './zip.ts';
import { unzstd } from './zstd.ts';

/** What a file is, is told from this much of it. */
export const OPENING_BYTES = 4096;

type Packing = { signature: RegExp } & (
  | { unpack: (input: Bytes) => Chunks }
  | { members: (input: Bytes) => AsyncIterable<Member | undefined>; compresses?: true }
);

/** Signatures are in hexadecimal. Tar is first, since it opens with a file's name, which can be anything. */
const PACKINGS: Packing[] = [
  { signature: /^(?!1f8b08|28b52ffd|504b0304).{514}7573746172(?:00|202000)/, members: tarMembers },
  { signature: /^1f8b/, unpack: gunzip },
  { signature: /^(?:28b52ffd|5.2a4d18)/, unpack: unzstd },
  { signature: /^504b(?:0304|0506)/, members: zipMembers, compresses: true },
  {
    signature: /^(?:fd377a585a00|425a683.314159|377abcaf271c|526172211a07|04224d18)/,
    unpack: () =>
      failing(new UnusableFileError('it is packed with xz, bzip2, 7z, rar or lz4; unpack it first')),
  },
];

/** A file with all its packing taken off. Any fault, of the system or of the packing, is thrown by its bytes. */
export interface PlainFile {
  file: InputFile;
  bytes: Bytes;
  opening: Buffer;
  wasCompressed: boolean;
}

export function packingOf(opening: Buffer): Packing | undefined {
  const hex = opening.toString('hex', 0, 265);
  return PACKINGS.find(({ signature }) => signature.test(hex));
}

/**
 * The file itself, or each member of an archive in the order in which they are stored. An archive that breaks off
 * or passes a limit comes last itself, with bytes that say so. `passOver` is told of each member that is not wanted.
 */
export async function* plainFilesIn(
  file: InputFile,
  passOver = (): void => {},
  isWanted = isSearchedPath,
): AsyncGenerator<PlainFile> {
  const unpacking = new Unpacking(passOver, isWanted);
  yield* unpacking.open(file, unpacking.read(file.absolutePath), 0, false);
}

/** One file's account against the limits, which all that is packed inside it shares. */
class Unpacking {
  #packedBytes = 0;
  #unpackedBytes = 0;
  #entries = 0;
  #excess?: LimitError;

  constructor(
    private readonly passOver: () => void,
    private readonly isWanted: (name: string) => boolean,
  ) {}

  async *read(path: string | undefined): Chunks {
    for await (const bytes of path === undefined ? (process.stdin as Chunks) : readBytes(path)) {
      progress.emit('read', bytes.length);
      this.#packedBytes += bytes.length;
      yield bytes;
    }
  }

  async *open(
    file: InputFile,
    chunks: Chunks,
    depth: number,
    wasCompressed: boolean,
  ): AsyncGenerator<PlainFile> {
    const bytes = new Bytes(chunks);
    try {
      const opening = (await bytes.peek(OPENING_BYTES)).subarray(0, OPENING_BYTES);
      const packing = packingOf(opening);
      if (!packing) return yield { file, bytes, opening, wasCompressed };
      if (depth === LIMITS.packings)
        throw this.#exceed(`it is packed more than the limit of ${LIMITS.packings} times over`);
      if ('unpack' in packing)
        return yield* this.open(file, this.#counted(packing.unpack(bytes)), depth + 1, true);
      for await (const member of packing.members(bytes)) {
        if (++this.#entries > LIMITS.archiveEntries)
          throw this.#exceed(`it holds more than the limit of ${formatCount(LIMITS.archiveEntries)} entries`);
        if (!member) continue;
        const name = member.name
          .split(/[\\/]/)
          .filter((part) => !/^\.{0,2}$/.test(part))
          .join('/');
        const content = packing.compresses ? this.#counted(member.chunks) : member.chunks;
        if (this.isWanted(name)) yield* this.open(memberOf(file, name), content, depth + 1, false);
        else this.passOver();
        if (this.#excess) throw this.#excess;
      }
    } catch (error) {
      // A limit is that of the outermost archive.
      if (error === this.#excess && file.isMember) throw error;
      yield { file, bytes: new Bytes(failing(error)), opening: Buffer.alloc(0), wasCompressed: true };
    } finally {
      await bytes.close();
    }
  }

  /** Bytes are counted each time that they are unpacked, since each costs time. */
  async *#counted(chunks: Chunks): Chunks {
    for await (const bytes of chunks) {
      this.#unpackedBytes += bytes.length;
      if (this.#unpackedBytes > LIMITS.unpackedBytes)
        throw this.#exceed(`it unpacks to more than the limit of ${formatBytes(LIMITS.unpackedBytes)}`);
      if (this.#unpackedBytes > Math.max(LIMITS.bytesAtAnyRatio, this.#packedBytes * LIMITS.packingRatio))
        throw this.#exceed(`it unpacks to more than the limit of ${LIMITS.packingRatio} times its size`);
      yield bytes;
    }
  }

  #exceed(reason: string): LimitError {
    return (this.#excess ??= new LimitError(`${reason}; unpack it, and name the result`));
  }
}

function memberOf({ path, absolutePath, root }: InputFile, name: string): InputFile {
  return {
    path: `${path}/${name}`,
    absolutePath: absolutePath && `${absolutePath}/${name}`,
    root,
    isMember: true,
  };
}

function failing(error: unknown): Chunks {
  return { [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(error) }) };
}
