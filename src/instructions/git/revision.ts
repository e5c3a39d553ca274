// The files of a commit or of the working tree, as a disk.
import { lstatSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { oncePerKey } from '../../common/collections.ts';
import { InputError } from '../../common/error.ts';
import { isMarkdown } from '../paths.ts';
import { attempt, type Disk, realDisk } from '../snapshot/disk.ts';
import { isPersonalName } from '../snapshot/places.ts';
import type { Repository, Tracked } from './repository.ts';
import { TreeDisk, type TreeFile } from './tree-disk.ts';

const KIND_BY_MODE: Record<string, TreeFile['kind']> = { '120000': 'link', '160000': 'submodule' };
/** Starting git costs as much as reading some hundred files, so those that may be wanted are read together. */
const BATCH_SIZE = 300;

type BlobReader = (file: Tracked) => Buffer;

/** Without a commit, the working tree. What git ignores, and a personal file that was never added, is on neither. */
export function diskOf(repository: Repository, commit?: string): Disk {
  const listed = commit ? repository.filesAt(commit) : repository.workingFiles();
  const blobOf = blobReader(repository, listed, commit ?? 'HEAD');
  const files = listed.flatMap((file): TreeFile | [] => {
    const kind = KIND_BY_MODE[file.mode ?? ''] ?? 'file';
    if (!file.id && isPersonalName(file.path)) return [];
    if (kind === 'submodule') return { path: file.path, kind, read: () => undefined };
    if (!file.isOnDisk) return { path: file.path, kind, read: () => blobOf(file) };
    return fromDisk(join(repository.top, file.path), file, blobOf) ?? [];
  });
  return new TreeDisk(repository.top, files);
}

function fromDisk(location: string, file: Tracked, blobOf: BlobReader): TreeFile | undefined {
  const { path } = file;
  const stats = attempt(() => lstatSync(location));
  if (stats?.isSymbolicLink()) return { path, kind: 'link', read: () => readlinkSync(location, 'buffer') };
  if (!stats?.isFile()) return undefined;
  // On Windows, git may write a link as a file that holds its target, and end lines with CRLF.
  const read = (): Buffer | undefined => {
    const bytes = realDisk.bytesOf(location);
    if (!file.id || !bytes?.includes('\r\n') || blobOf(file).includes('\r\n')) return bytes;
    return Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
  };
  const isWrittenLink = KIND_BY_MODE[file.mode ?? ''] === 'link' && read()?.equals(blobOf(file));
  return { path, kind: isWrittenLink ? 'link' : 'file', read };
}

function blobReader(repository: Repository, files: readonly Tracked[], commit: string): BlobReader {
  const likely = files.flatMap(({ path, id, mode = '' }) =>
    id && (isMarkdown(path) || KIND_BY_MODE[mode] === 'link') ? id : [],
  );
  const batchOf = new Map(likely.map((id, index) => [id, index - (index % BATCH_SIZE)]));
  const readBatch = oncePerKey((start: number) => repository.blobs(likely.slice(start, start + BATCH_SIZE)));
  const readAlone = oncePerKey((id: string) => repository.blobs([id]).get(id));
  return ({ id = '', path }) => {
    const start = batchOf.get(id);
    const blob = (start === undefined ? undefined : readBatch(start).get(id)) ?? readAlone(id);
    if (blob) return blob;
    throw new InputError(
      `This clone lacks the text of ${path}. If it is a partial clone, "git diff --stat ${commit.slice(0, 12)}" fetches it.`,
    );
  };
}
