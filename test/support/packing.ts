import { Zip, ZipDeflate, ZipPassThrough, zipSync } from 'fflate';
import { crc32 } from 'node:zlib';
import { Header } from 'tar/header';
import { Pax } from 'tar/pax';

const numbers = (bytes, ...values) =>
  Buffer.concat(values.map((value) => Buffer.from(new BigUint64Array([BigInt(value)]).buffer, 0, bytes)));

/** One frame with a window of 1 MiB. A block is text as it is, or a number of repeated spaces. */
export function zstdOf(...blocks) {
  const parts = blocks.flatMap((block, index) => {
    const last = Number(index === blocks.length - 1);
    return typeof block === 'number'
      ? [numbers(3, block * 8 + 2 + last), Buffer.from(' ')]
      : [numbers(3, Buffer.byteLength(block) * 8 + last), Buffer.from(block)];
  });
  return Buffer.concat([Buffer.from('28b52ffd0050', 'hex'), ...parts]);
}

/** Each of these takes a list of names and contents. */
export function tarOf(files) {
  const parts = files.flatMap(([path, content]) => {
    const body = Buffer.from(content);
    const header = new Header({ path, size: body.length, type: 'File', mode: 0o644 });
    const extension = header.encode() ? [new Pax({ path }).encode()] : [];
    return [...extension, header.block, body, Buffer.alloc(-body.length & 511)];
  });
  return Buffer.concat([...parts, Buffer.alloc(1024)]);
}

export const zipOf = (files) =>
  Buffer.from(zipSync(Object.fromEntries(files.map(([path, content]) => [path, Buffer.from(content)]))));

/** With each size after the data, as a CI service writes it. */
export function streamedZipOf(files, { isStored = false } = {}) {
  const pieces = [];
  const zip = new Zip((_, piece) => pieces.push(piece));
  for (const [path, content] of files) {
    const entry = isStored ? new ZipPassThrough(path) : new ZipDeflate(path);
    zip.add(entry);
    entry.push(Buffer.from(content), true);
  }
  zip.end();
  return Buffer.concat(pieces);
}

/** With zstd entries whose sizes are in zip64 fields, and no directory yet. */
export function unfinishedZipOf(files, { method = 93 } = {}) {
  return Buffer.concat(
    files.flatMap(([path, content]) => {
      const packed = zstdOf(content);
      return [
        Buffer.from('PK\x03\x04'),
        numbers(2, 63, 0, method, 0, 0),
        numbers(4, crc32(content), 0xffffffff, 0xffffffff),
        numbers(2, Buffer.byteLength(path), 20),
        Buffer.from(path),
        numbers(2, 1, 16),
        numbers(8, Buffer.byteLength(content), packed.length),
        packed,
      ];
    }),
  );
}
