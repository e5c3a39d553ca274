import { createHash } from 'node:crypto';
import { appendFileSync, lstatSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { fileId } from '../../input/file-id.ts';
import { systemReason } from '../../input/system-error.ts';
import { InputError } from '../../common/error.ts';
import { REPORT_FILE_NAME } from './file-names.ts';

export const FILES = {
  index: 'index.html',
  summary: 'summary.md',
  junit: 'junit.xml',
  data: 'report.json',
} as const;

/** One "<sha256>  <name>" line for each file written. */
const MANIFEST = '.render-trace-report';
const MANIFEST_LINE = /^([\da-f]{64}) {2}(\S+)$/gm;
/** How each kind of output shows its maker, for a folder that was restored without its manifest. */
const OWN_MARK =
  /<meta name="generator" content="render-trace-report |^Made by render-trace-report |<testsuites name="render-trace-report"|^\{"reportVersion":/m;

/** A folder in which only what this program wrote is replaced or removed. */
export class OutFolder {
  /** The files of earlier calls that are still as they were written, with their hashes. */
  readonly #earlier = new Map<string, string>();
  readonly #written = new Map<string, string>();

  constructor(readonly path: string) {
    this.#attempt('', () => mkdirSync(path, { recursive: true }));
    const manifest = this.#read(MANIFEST)?.toString() ?? '';
    for (const [, hash, name] of manifest.matchAll(MANIFEST_LINE)) {
      if (!REPORT_FILE_NAME.test(name!) && !Object.values<string>(FILES).includes(name!)) continue;
      const content = this.#read(name!);
      if (content && hashOf(content) === hash) this.#earlier.set(name!, hash);
    }
  }

  wroteEarlier(name: string): boolean {
    return this.#earlier.has(name);
  }

  /** Throws before anything is written. `expendable` names may hold anything. */
  checkFree(names: readonly string[], inputs: readonly string[], expendable: readonly string[]): void {
    const inputIds = new Set(inputs.map(fileId));
    for (const name of [...names, MANIFEST]) {
      const path = join(this.path, name);
      const stats = this.#attempt(name, () => lstatSync(path, { throwIfNoEntry: false }));
      if (!stats) continue;
      if (stats.isFile() && inputIds.has(fileId(path)))
        throw new InputError(`Cannot write ${path}: it is one of the inputs; choose another --out-dir.`);
      if (!stats.isFile() || !(stats.size === 0 || expendable.includes(name) || this.#isOwn(name)))
        throw new InputError(
          `Cannot write ${path}: render-trace-report did not write what is there; move it, or choose another --out-dir.`,
        );
    }
  }

  write(name: string, content: string | Buffer): void {
    const hash = hashOf(content);
    this.#written.set(name, hash);
    this.#attempt(name, () => {
      // Noted first, so that the next call cleans up after one that was killed.
      appendFileSync(join(this.path, MANIFEST), manifestLine([name, hash]));
      writeFileAtomic.sync(join(this.path, name), content, { fsync: false });
    });
  }

  /** Removes what earlier calls wrote and this one did not, except the files at the `spared` paths. */
  removeStale(spared: readonly string[]): void {
    const sparedIds = new Set(spared.map(fileId));
    const kept = new Map(this.#written);
    for (const [name, hash] of this.#earlier) {
      if (kept.has(name)) continue;
      const path = join(this.path, name);
      if (sparedIds.has(fileId(path))) kept.set(name, hash);
      else this.#attempt(name, () => rmSync(path, { force: true }));
    }
    const manifest = Array.from(kept, manifestLine).join('');
    this.#attempt(MANIFEST, () => writeFileAtomic.sync(join(this.path, MANIFEST), manifest));
  }

  #isOwn(name: string): boolean {
    return name === MANIFEST || this.#earlier.has(name) || OWN_MARK.test(String(this.#read(name)));
  }

  /** Regular files only: a link could lead out of the folder. */
  #read(name: string): Buffer | undefined {
    const path = join(this.path, name);
    return this.#attempt(name, () =>
      lstatSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : undefined,
    );
  }

  #attempt<T>(name: string, action: () => T): T {
    try {
      return action();
    } catch (error) {
      throw new InputError(
        `Cannot write ${join(this.path, name)}: ${systemReason(error)}. Name a writable folder with --out-dir.`,
      );
    }
  }
}

function manifestLine([name, hash]: [string, string]): string {
  return `${hash}  ${name}\n`;
}

function hashOf(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex');
}
