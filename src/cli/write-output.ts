import { statSync, writeFileSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import { fileId } from '../input/file-id.ts';
import type { InputFile } from '../input/find-files.ts';
import { systemReason } from '../input/system-error.ts';
import { InputError } from '../common/error.ts';

/** Replaces the file in one step, so that a failure leaves an earlier report as it was. */
export function writeOutput(path: string, bytes: Buffer, inputs: readonly InputFile[]): void {
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    const id = fileId(path);
    if (existing && inputs.some(({ absolutePath }) => absolutePath && fileId(absolutePath) === id))
      throw new InputError(`Cannot write ${path}: it is one of the inputs; choose another file with -o.`);
    if (existing?.isDirectory())
      throw new InputError(`Cannot write ${path}: it is a folder; name a file with -o.`);
    // Renaming over a device such as /dev/null would replace it.
    if (existing && !existing.isFile()) return writeFileSync(path, bytes);
    writeFileAtomic.sync(path, bytes);
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError(
          `Cannot write ${path}: ${systemReason(error)}. Name a file in an existing, writable folder with -o.`,
        );
  }
}
