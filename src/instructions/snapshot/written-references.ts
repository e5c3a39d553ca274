// Finds links and mentioned paths in a file's text.
import type { Reference } from '../../model/snapshot.ts';
import { blankOut, CODE_SPAN, proseBlocks, type ProseSource } from './prose.ts';

const LINK =
  /\]\(\s*(?:<([^<>\n]+)>|((?:[^\s()]|\([^\s()]*\)){1,500}))(?:\s+["'][^\n)]*)?\s*\)|^ {0,3}\[(?!\^)[^\]\n]+\]:[ \t]+<?([^\s<>]+)>?(?=[ \t]*$|[ \t]+["'(])/gm;
const LINK_TEXT = /\[[^[\]]*(?=\]\()/g;
const BARE_WORD =
  /(?<=^|[\s("'*|])(?=[\w.~@+-]{0,300}(?:\/|\.md))[\w.~][\w./@+-]{2,300}(?=$|[\s)"'*|,;:!?#])/g;
const PATH_LIKE = /^(?:~\/|\/)?[\w.$[(][\w.@+$()[\]/-]*$/;

/** Every link to a local path, and every word that could be a path. */
export function writtenReferences(source: ProseSource): Reference[] {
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
