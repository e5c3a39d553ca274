// Finds `@path` imports, links and mentioned paths in a file's text.
import type { Reference, SpanBounds } from '../../model/snapshot.ts';

export interface Source {
  lines: readonly string[];
  spans: readonly SpanBounds[];
  hasByteOrderMark: boolean;
}

export interface WrittenImport {
  line: number;
  written: string;
  /** False where what surrounds the `@` keeps the agent from seeing it. */
  isRecognised: boolean;
  /** Followed by the agent, though hardly meant as an import: no fault where it names no file. */
  isIncidental?: boolean;
}

export const CODE_SPAN = /(?<!`)(`+)(?!`)([^]{1,2000}?)(?<!`)\1(?!`)/g;
export const COMMENT = /<!--[^]{0,5000}?-->/g;
const LINK =
  /\]\(\s*(?:<([^<>\n]+)>|((?:[^\s()]|\([^\s()]*\)){1,500}))(?:\s+["'][^\n)]*)?\s*\)|^ {0,3}\[(?!\^)[^\]\n]+\]:[ \t]+<?([^\s<>]+)>?(?=[ \t]*$|[ \t]+["'(])/gm;
const LINK_TEXT = /\[[^[\]]*(?=\]\()/g;
const BARE_WORD =
  /(?<=^|[\s("'*|])(?=[\w.~@+-]{0,300}(?:\/|\.md))[\w.~][\w./@+-]{2,300}(?=$|[\s)"'*|,;:!?#])/g;
const PATH_LIKE = /^(?:~\/|\/)?[\w.$[(][\w.@+$()[\]/-]*$/;

/** C19. A command's text is searched as it stands, with its code and comments. */
export function attachedFiles({ lines, spans }: Source): WrittenImport[] {
  return spans.flatMap(({ kind, lineStart, lineEnd }) => {
    const text = lines.slice(lineStart - 1, lineEnd).join('\n');
    if (kind === 'front matter' || !text.includes('@')) return [];
    const lineAt = lineFinder(text, lineStart);
    const prose = kind === 'code' || kind === 'comment' ? '' : blankOut(blankOut(text, CODE_SPAN), COMMENT);
    return [...text.matchAll(/(?<=^|\s)@(?:"([^"\n]{1,500})"|([^\s#]*\w))/g)].map(
      ({ 1: quoted, 2: bare, index }) => ({
        line: lineAt(index),
        written: quoted ?? bare!,
        isRecognised: true,
        isIncidental: prose[index] !== '@',
      }),
    );
  });
}

/** G7. Gemini knows no Markdown: any two equal runs of backticks protect what lies between. */
export function geminiImports({ lines, hasByteOrderMark }: Source): WrittenImport[] {
  const text = lines.join('\n');
  if (!text.includes('@')) return [];
  const lineAt = lineFinder(text, 1);
  const visible = blankOut(text, /(`{1,20})[^]*?\1/g, '`');
  return Array.from(
    visible.matchAll(/(?<=^|[ \t\n])([*_[("']{0,4}|[^ \t\n]{0,100}[^\S \t\n])@([A-Za-z./~][^ \t\n]*)/g),
    (match) => ({
      line: lineAt(match.index),
      written: text.slice(match.index + match[1]!.length + 1, match.index + match[0].length),
      isRecognised: match[1] === '' && !match[2]!.startsWith('~') && !(hasByteOrderMark && match.index === 0),
    }),
  );
}

/** Every link to a local path, and every word that could be a path. */
export function writtenReferences(source: Source): Reference[] {
  const references = new Map<string, Reference>();
  for (const { text, lineAt } of proseBlocks(source, '')) {
    // Every path has a slash or an extension, and most prose has neither.
    if (!/\/|\.[A-Za-z]|\][(:]/.test(text)) continue;
    const add = (kind: Reference['kind'], written: string, index: number): void => {
      const line = lineAt(index);
      if (!references.has(`${line} ${written}`))
        references.set(`${line} ${written}`, { kind, line, written });
    };
    const outsideCode = blankOut(text, CODE_SPAN);
    for (const match of outsideCode.matchAll(LINK)) {
      const written = (match[1] ?? match[2] ?? match[3]!).replace(/[#?].*/, '');
      if (written && !/^(?!mdc:)[a-z][a-z\d+.-]*:|^\/\//i.test(written)) add('link', written, match.index);
    }
    for (const match of blankOut(text, LINK_TEXT).matchAll(CODE_SPAN)) {
      const written = match[2]!.trim().replace(/(?:#.*|::.*|:\d[\d:-]*)$/, '');
      if (isPathLike(written)) add('mention', written, match.index);
    }
    if (!/\/|\.md/.test(outsideCode)) continue;
    for (const match of blankOut(blankOut(outsideCode, LINK_TEXT), LINK).matchAll(BARE_WORD)) {
      const written = match[0].replace(/\.+$/, '');
      // In plain prose, "and/or" and "Node.js" are far more common than paths.
      if (/\/.*\.\w+$|\/.*\/$|\.mdc?$/.test(written) && isPathLike(written))
        add('mention', written, match.index);
    }
  }
  return [...references.values()].sort((a, b) => a.line - b.line);
}

function isPathLike(word: string): boolean {
  return word.length < 300 && PATH_LIKE.test(word) && /\w/.test(word) && /\/|\.[A-Za-z]\w*$/.test(word);
}

interface Block {
  kind: SpanBounds['kind'];
  text: string;
  lineAt: (index: number) => number;
}

export function* proseBlocks({ lines, spans }: Source, holding: string): Generator<Block> {
  for (const { kind, lineStart, lineEnd } of spans) {
    if (kind === 'code' || kind === 'comment' || kind === 'front matter') continue;
    const text = lines.slice(lineStart - 1, lineEnd).join('\n');
    if (text.includes(holding)) yield { kind, text, lineAt: lineFinder(text, lineStart) };
  }
}

/** Keeps every offset. */
export function blankOut(text: string, pattern: RegExp, filler = ' '): string {
  return text.replace(pattern, (match) => filler.repeat(match.length));
}

/** Counts on from the offset last asked for, since most come in order. */
function lineFinder(text: string, firstLine: number): (index: number) => number {
  let [offset, line] = [0, firstLine];
  return (index) => {
    if (index < offset) [offset, line] = [0, firstLine];
    for (; offset < index; offset++) if (text[offset] === '\n') line++;
    return line;
  };
}
