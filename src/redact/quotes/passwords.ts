import { detached } from '../../input/detached.ts';
import { isPlaceholder, isStatusWord } from '../secrets/secret-names.ts';

const TOLD =
  /\b(?:pass(?:word|wd|phrase|code)|pwd?|pin)\b(?: (?:for|of|to)(?: \S{1,40}){1,3}?(?= is\b|:))?((?: is| was| to)?:| is| was| to| ?=)? ?(?<=[ :=])(["'`])?([^\s"'`]{4,64})/gi;
const PUNCTUATION = /[.,;:)?]{1,3}$/;

/** The passwords that a prompt tells in a sentence, as in "the password is hunter2". */
export function passwordsIn(prompt: string): string[] {
  return Array.from(prompt.matchAll(TOLD)).flatMap(({ 0: told, 1: link, 2: quote, 3: written, index }) => {
    const word = written!.replace(PUNCTUATION, '');
    const endsClause = word !== written || !prompt.startsWith(' ', index + told.length);
    // A plain word may as well go on with the sentence: "the password is stored in…".
    const isValue = quote || /[\d!@#$%&*]/.test(word) || (link && endsClause);
    return isValue && word.length >= 4 && !isStatusWord(word) && !isPlaceholder(word) ? detached(word) : [];
  });
}
