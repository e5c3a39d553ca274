import { readChunks } from '../input/chunks.ts';
import type { InputFile } from '../input/find-files.ts';
import { LIMITS } from '../input/limits.ts';
import { Splitter } from '../input/splitter.ts';
import { UnusableFileError } from '../input/unusable.ts';
import { formatCount } from '../model/units.ts';
import type { FileRouter } from './file-router.ts';

const OPENING_CHARACTERS = 2000;
/** Before any brace, since a record can quote a page. */
const PAGE_OPENING = /^[^{]*?<(?:!doctype html|html[\s>])/i;

/** Gives a file's records to the router. A named file that is HTML is returned whole instead. */
export async function feed(file: InputFile, router: FileRouter): Promise<string | undefined> {
  const splitter = new Splitter(router);
  let held = '';
  let isPage = file.namedAs === undefined ? false : undefined;
  const take = (chunk: string, isLast = false): void => {
    held += chunk;
    if (isLast || held.length >= OPENING_CHARACTERS)
      isPage ??= PAGE_OPENING.test(held.slice(0, OPENING_CHARACTERS));
    if (isPage === false) {
      splitter.write(held);
      held = '';
    } else if (held.length > LIMITS.recordCharacters) {
      throw new UnusableFileError(
        `it is HTML longer than the limit of ${formatCount(LIMITS.recordCharacters)} characters`,
      );
    }
  };

  if (file.absolutePath === undefined) {
    for await (const chunk of process.stdin.setEncoding('utf8')) take(chunk as string);
  } else {
    for (const chunk of readChunks(file.absolutePath)) {
      take(chunk);
      if (router.hasGivenUp) return undefined;
    }
  }
  take('', true);
  if (isPage) return held;
  splitter.end();
  router.end();
  return undefined;
}
