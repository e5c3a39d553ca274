import type { InputFile } from '../input/find-files.ts';
import { plainFilesIn } from '../input/packing/index.ts';
import { compareText } from '../report/order.ts';
import type { TraceLog } from './draft.ts';
import { FileReading, type FileResult } from './file-reading.ts';
import type { Reducers } from './reducers.ts';

export interface Read extends FileResult {
  reading: FileReading;
}

/** The files that gave nothing and leave no mark in the report. */
export interface Skipped {
  /** A sentence for each that was named. Not masked. */
  named: string[];
  others: number;
}

/** A file, or each member of an archive in the order of their paths. `passOver` counts the members that gave nothing. */
export async function readFile(
  file: InputFile,
  reducers: Reducers,
  passOver: () => void,
  reportsInFolders?: boolean,
): Promise<Read[]> {
  const reads: Read[] = [];
  for await (const plain of plainFilesIn(file, passOver)) {
    const reading = new FileReading(plain.file, reducers, reportsInFolders);
    const read = { reading, ...(await reading.readWhole(plain)) };
    if (plain.file.isMember && read.skipped && !read.isListed) passOver();
    else reads.push(read);
  }
  return reads.sort((a, b) => compareText(a.reading.file.path, b.reading.file.path));
}

export function logsOf(reads: readonly Read[]): TraceLog[] {
  return reads.flatMap(({ isListed, reading: { file, log, format } }) =>
    isListed ? { log, format: format?.name ?? 'unknown', root: file.root } : [],
  );
}

export function isUsable({ reading, report, results }: Read): boolean {
  return (reading.format ?? report ?? results) !== undefined;
}
