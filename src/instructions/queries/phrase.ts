// Finds a phrase the way it reads, whatever Markdown lies between its letters.

/** Emphasis marks and code ticks. */
const MARKS = '*_~`';
const MARK = new RegExp(`[${MARKS}]`, 'g');
/** What a reader does not see: the marks of a wrapped quote, and a link's brackets and address. */
const UNSEEN = /(?<=\n[ \t>]{0,20})>|\]\([^()\s]*\)|[[\]]/g;
/** Stands in for an unseen character, so that offsets stay as they are. */
const FILLER = '*';

/** Gives the start and end offsets of each place in a text that has the phrase. */
export type PhraseFinder = (text: string) => [number, number][];

export function phraseFinder(phrase: string): PhraseFinder {
  const words = fold(phrase).text.trim();
  const literal = phrase.trim();
  return (text) => {
    const asRead = words ? findFolded(fold(text), words) : [];
    // A phrase may be made of marks, or lie in a link's address.
    return asRead.length > 0 || !literal ? asRead : findFolded(fold(text, true), fold(literal, true).text);
  };
}

interface Folded {
  text: string;
  /** For each character, its offset in the original. Worked out only for a text that matches. */
  offsets(): number[];
}

function fold(original: string, keepsMarks = false): Folded {
  const visible = keepsMarks ? original : original.replace(UNSEEN, (unseen) => FILLER.repeat(unseen.length));
  // The one letter whose lower case is longer would shift the offsets.
  const lower = visible.replaceAll('İ', 'i').toLowerCase().replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
  return {
    text: (keepsMarks ? lower : lower.replace(MARK, '')).replace(/\s+/g, ' '),
    offsets() {
      const offsets: number[] = [];
      let followsSpace = false;
      for (let index = 0; index < lower.length; index++) {
        if (!keepsMarks && MARKS.includes(lower[index]!)) continue;
        const isSpace = /\s/.test(lower[index]!);
        if (!(isSpace && followsSpace)) offsets.push(index);
        followsSpace = isSpace;
      }
      return offsets;
    },
  };
}

function findFolded(folded: Folded, words: string): [number, number][] {
  let start = folded.text.indexOf(words);
  if (start === -1) return [];
  const offsets = folded.offsets();
  const ranges: [number, number][] = [];
  for (; start !== -1; start = folded.text.indexOf(words, start + words.length)) {
    ranges.push([offsets[start]!, offsets[start + words.length - 1]! + 1]);
  }
  return ranges;
}
