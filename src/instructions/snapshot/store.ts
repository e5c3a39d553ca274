// The files of a snapshot while it is being read, each real file once.
import { compareText } from '../../report/order.ts';
import type { InstructionFile, SpanBounds, Symlink } from '../../model/snapshot.ts';
import { isMarkdown } from '../paths.ts';
import { isText, type Naming } from './disk.ts';
import { parseFrontMatter } from './front-matter.ts';
import { MAX_FILE_BYTES, MAX_FILES, MAX_TOTAL_BYTES } from '../limits.ts';
import type { ProseSource } from './prose.ts';
import { boundedSpans, markdownSpans, textSpans } from './spans.ts';

export interface Stored extends ProseSource {
  file: InstructionFile;
  /** Of the real file. */
  location: string;
  /** By its real name, or by the name that it was found under. */
  isMarkdown: boolean;
  lineBytes: () => number[];
}

export class Store {
  readonly naming: Naming;
  readonly #files = new Map<string, Stored>();
  readonly #symlinks = new Map<string, Symlink>();
  readonly #leftOut = new Set<string>();
  #bytesRead = 0;

  constructor(naming: Naming) {
    this.naming = naming;
  }

  get(path: string): Stored | undefined {
    return this.#files.get(path);
  }

  /** Undefined when the name leads to no regular file, or the snapshot is full. */
  add(name: string, options: { withoutText?: boolean } = {}): Stored | undefined {
    const known = this.#files.get(name);
    if (known) return known;
    const location = this.naming.disk.realLocation(this.naming.locationOf(name));
    if (location === undefined) return void this.#symlinks.set(name, { path: name });
    const stats = this.naming.disk.statOf(location);
    if (!stats?.isFile()) return undefined;

    const path = this.naming.pathOf(location);
    if (!this.#files.has(path)) {
      if (this.#files.size >= MAX_FILES) return void this.#leftOut.add(path);
      const file: InstructionFile = { path, bytes: stats.size, spans: [], references: [] };
      if (options.withoutText) file.unread = 'only linked';
      this.#files.set(path, this.#read(file, location, isMarkdown(name)));
    }
    if (path !== name) this.#symlinks.set(name, { path: name, target: path });
    return this.#files.get(path);
  }

  /** C15: Claude takes any file that it imports for Markdown. It still shows as text, but for what is stripped. */
  readAsMarkdown(stored: Stored): void {
    const { file, lines } = stored;
    if (stored.isMarkdown || !/^---|<!--|(?:^|\s)@/.test(file.text ?? '')) return;
    const { lineEnd, frontMatter } = parseFrontMatter(lines);
    if (frontMatter?.paths) file.frontMatter = { keys: [], paths: frontMatter.paths };
    stored.spans = markdownSpans(lines, lineEnd);
    if (stored.spans.every(({ hiddenBytes }) => hiddenBytes === undefined)) return;
    file.spans = boundedSpans(
      stored.spans.map(({ depth, ...span }) =>
        span.hiddenBytes === undefined ? { ...span, kind: 'text' } : span,
      ),
    );
  }

  addLinkedFolder(name: string): void {
    const location = this.naming.disk.realLocation(this.naming.locationOf(name));
    if (location)
      this.#symlinks.set(name, { path: name, target: this.naming.pathOf(location), isFolder: true });
  }

  get files(): InstructionFile[] {
    return Array.from(this.#files.values(), ({ file }) => file).sort((a, b) => compareText(a.path, b.path));
  }

  get symlinks(): Symlink[] {
    return [...this.#symlinks.values()].sort((a, b) => compareText(a.path, b.path));
  }

  get filesLeftOut(): number {
    return this.#leftOut.size;
  }

  #read(file: InstructionFile, location: string, hasMarkdownName: boolean): Stored {
    const empty = { file, location, isMarkdown: false, lines: [], spans: [], hasByteOrderMark: false };
    const unread = (reason: InstructionFile['unread']): Stored => {
      file.unread = reason;
      return { ...empty, lineBytes: () => [] };
    };
    if (file.unread) return unread(file.unread);
    if (file.bytes > MAX_FILE_BYTES || this.#bytesRead > MAX_TOTAL_BYTES) return unread('too large');
    // Files that the kernel makes up report no size, and reading some of them never ends.
    const bytes = file.bytes === 0 ? Buffer.alloc(0) : this.naming.disk.bytesOf(location);
    if (!bytes) return unread('unreadable');
    if (!isText(bytes)) return unread('not text');
    this.#bytesRead += bytes.length;

    const raw = bytes.toString();
    const hasByteOrderMark = raw.startsWith('\uFEFF');
    if (hasByteOrderMark) file.hasByteOrderMark = true;
    file.text = raw.slice(hasByteOrderMark ? 1 : 0).replace(/\r\n?/g, '\n');
    const lines = file.text.split('\n');
    const asMarkdown = hasMarkdownName || isMarkdown(file.path);
    const spans = asMarkdown ? readMarkdown(file, lines) : textSpans(lines);
    file.spans = boundedSpans(spans);

    const lineBytes = (): number[] =>
      Array.from(
        bytes.toString('latin1').matchAll(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g),
        ([line]) => line.length,
      );
    return { file, location, isMarkdown: asMarkdown, lines, spans, hasByteOrderMark, lineBytes };
  }
}

/** Records the front matter in `file`, and returns the blocks. */
function readMarkdown(file: InstructionFile, lines: readonly string[]): SpanBounds[] {
  const { lineEnd, frontMatter, problem } = parseFrontMatter(lines);
  if (frontMatter) file.frontMatter = frontMatter;
  if (problem) file.problems = [problem];
  return markdownSpans(lines, lineEnd);
}
