/*
 * C12: Claude parses a memory file as Markdown, and looks for `@path` in its runs of plain text. Patterns find
 * the runs here: remark's parser reads `\@` as a plain `@`, and takes many seconds over 35 kB of unmatched emphasis.
 */
import type { AgentName } from '../../model/snapshot.ts';
import { blankOut, CODE_SPAN, COMMENT, proseBlocks, type ProseSource } from './prose.ts';
import type { WrittenImport } from './written-imports.ts';

const IMPORT = /(?<=^|\s)([*_~[("']{0,4})@((?:\\ |[^\s\\])+)/g;
const PUNCTUATION = /(?<![./])[.,;:!?)\]}]{1,20}$/;
/** After any other name, Claude takes it for a part of the path. */
const PUNCTUATION_AFTER_MD = /(?<=\.md)[.,;:!?)\]}]{1,20}$/i;
const NOT_TEXT = [
  CODE_SPAN,
  COMMENT,
  /\\[!-/:-@[-`{-~]/g, // An escape
  /<\/?[A-Za-z][\w-]*(?:[\s/:][^<>]*)?>/g, // A tag or an autolink
  /!\[[^[\]]*\]\([^()]*\)/g, // An image
  /^ {0,3}\[[^[\]\n]+\]: *\S+$/gm, // A link's definition
  /^[ >]*>/gm,
];
/** Each has the groups `open` and `inner`. What closes it is the rest. */
const AROUND_TEXT = [
  /(?<open>\[)(?<inner>[^[\]]*)\]\([^()]*\)/g,
  /(?<open>(?<!\w)\*{1,3}|\*{1,3}(?=\w))(?<inner>(?!\s)[^*]+(?<!\s))\k<open>/g,
  /(?<!\w)(?<open>_{1,3})(?<inner>(?!\s)(?:[^_]|(?<=\w)_(?=[^\W_])){1,1000}(?<!\s))\k<open>(?!\w)/g,
];

/** Cursor documents no syntax. It is read the same way, except that HTML hides nothing. */
export function markdownImports(source: ProseSource, agent: AgentName): WrittenImport[] {
  const imports: WrittenImport[] = [];
  for (const { kind, text, lineAt } of proseBlocks(source, '@')) {
    const isRawHtml = agent === 'claude' && kind === 'html' && !endsComment(text);
    const runs = textRuns(text);
    for (const { index, written, isBare } of candidatesIn(runs, agent))
      imports.push({ line: lineAt(index), written, isRecognised: isBare && !isRawHtml });
    if (agent !== 'claude' || kind !== 'item') continue;
    // An item's source is searched too, with its code spans and comments.
    for (const { index, written, isBare } of candidatesIn(text, agent)) {
      if (isBare && runs[index] !== '@')
        imports.push({ line: lineAt(index), written, isRecognised: true, isIncidental: true });
    }
  }
  return imports;
}

/** Whether its last line closes a comment, with no tag before it. Text counts again after that. */
function endsComment(html: string): boolean {
  const lastLine = html.lastIndexOf('\n') + 1;
  const close = html.indexOf('-->', lastLine);
  const tag = html.indexOf('<');
  if (close < 0) return false;
  if (tag < 0 || tag > close) return true;
  return tag >= lastLine && html.startsWith('<!--', tag) && html.includes('-->', tag + '<!--'.length);
}

/** With spaces for all markup, since the edge of a run counts as white space does. */
function textRuns(text: string): string {
  let runs = NOT_TEXT.reduce((rest, pattern) => blankOut(rest, pattern), text);
  // Twice, for emphasis inside emphasis.
  for (const pattern of [...AROUND_TEXT, ...AROUND_TEXT]) {
    runs = runs.replace(pattern, (whole: string, open: string, inner: string) =>
      (' '.repeat(open.length) + inner).padEnd(whole.length),
    );
  }
  return runs;
}

function* candidatesIn(
  text: string,
  agent: AgentName,
): Generator<{ index: number; written: string; isBare: boolean }> {
  for (const { 1: before, 2: word, index } of text.matchAll(IMPORT)) {
    const written = word!
      .replace(/#.*/, '')
      .replace(agent === 'claude' ? PUNCTUATION_AFTER_MD : PUNCTUATION, '')
      .replaceAll('\\ ', ' ');
    if (/^(?:[\w.-]|~?\/.)/.test(written)) yield { index, written, isBare: before === '' };
  }
}
