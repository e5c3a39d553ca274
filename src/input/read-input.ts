import { readBytes } from './chunks.ts';
import { isGzip, Unpacker } from './gzip.ts';
import { progress } from './progress.ts';

/** The bytes of a file or of standard input, unpacked if they are gzip. `take` must not keep a piece uncopied. */
export async function readInput(path: string | undefined, take: (bytes: Buffer) => void): Promise<void> {
  let unpacker: Unpacker | undefined;
  // A pipe can deliver less than it takes to tell gzip from text.
  let opening: Buffer | undefined = Buffer.alloc(0);
  const pass = (bytes: Buffer): Promise<void> | void => {
    progress.emit('read', bytes.length);
    if (opening) {
      if (opening.length > 0) bytes = Buffer.concat([opening, bytes]);
      opening = bytes.length < 2 ? Buffer.from(bytes) : undefined;
      if (opening) return;
      if (isGzip(bytes)) unpacker = new Unpacker(take);
    }
    return unpacker ? unpacker.write(bytes) : take(bytes);
  };

  if (path === undefined) for await (const bytes of process.stdin) await pass(bytes as Buffer);
  else for (const bytes of readBytes(path)) await pass(bytes);
  if (opening) take(opening);
  if (unpacker) await unpacker.end();
}
