/* Secrets that only their place in a command gives away, as in `mysql -pX` and `npm config set _authToken X`. */
import { classifyName, isPlaceholder, isStatusWord } from '../secret-names.ts';
import type { Range, Span } from '../span.ts';
import type { Rule } from './rule.ts';
import { isQuote, untilQuote, word } from './value-range.ts';

/** The words after which a short flag gives a password, and no port or path. */
const TAKES_PASSWORD = /(?:^|[/\\])(mysql\w{0,20}|mariadb[\w-]{0,20}|sshpass|login|redis-cli)(?:\.exe)?$/;
const FLAG_BEFORE_PASSWORD = new Map([
  ['sshpass', '-p'],
  ['login', '-p'],
  ['redis-cli', '-a'],
]);
const JOINED_PASSWORD = /^-p(?!\d+:\d+$)./;
const SETTING_NAME = /^[\w./:@-]{0,200}_\w{1,80}$/;

/** In running text, "login" and "set" are ordinary words unless these stand before them. */
const COMMAND =
  /\b(?:mysql\w{0,20}|mariadb[\w-]{0,20}|sshpass|redis-cli|(?:docker|podman|buildah|skopeo|nerdctl|registry|az|oc|cf)(?=[ ",\n]{1,40}login\b)|(?:config|configure|npm)(?=[ ",\n]{1,40}set\b))(?:\.exe)?/g;
/** Between the words of a shell command, or the items of a list. */
const GAP = /["']?,\s{0,200}(?=["'])|(?:[ \t]|\\\n){1,200}(?![|&;\s])/y;

/** For each argument, where a secret starts in it, if one does. */
export function secretStarts(items: readonly string[]): (number | undefined)[] {
  let taker: string | undefined;
  return items.map((item, index) => {
    const previous = items[index - 1] ?? '';
    if (item.startsWith('--')) return undefined;
    if (SETTING_NAME.test(previous) && classifyName(previous) === 'secret') return 0;
    const isNext = previous === FLAG_BEFORE_PASSWORD.get(taker ?? '');
    if (isNext || (taker !== undefined && JOINED_PASSWORD.test(item))) {
      // What follows the password of sshpass is another program, with a `-p` of its own.
      if (taker === 'sshpass') taker = undefined;
      return isNext ? 0 : '-p'.length;
    }
    taker = TAKES_PASSWORD.exec(item)?.[1] ?? taker;
    return undefined;
  });
}

export const COMMAND_ARGUMENTS: Rule = {
  hint: ['mysql', 'mariadb', 'sshpass', 'redis-cli', 'login', ' set', '"set', ',set', '\nset'],
  find(text) {
    const spans: Span[] = [];
    COMMAND.lastIndex = 0;
    for (let match = COMMAND.exec(text); match; match = COMMAND.exec(text)) {
      const words = wordsFrom(text, { start: match.index, end: COMMAND.lastIndex });
      secretStarts(words.map(({ start, end }) => text.slice(start, end))).forEach((offset, index) => {
        if (offset === undefined) return;
        const { start: wordStart, end } = words[index]!;
        const start = wordStart + offset + Number(offset > 0 && isQuote(text[wordStart + offset]));
        const value = text.slice(start, end);
        if (!isPlaceholder(value) && !isStatusWord(value)) spans.push({ start, end, kind: 'secret' });
      });
      COMMAND.lastIndex = words.at(-1)!.end;
    }
    return spans;
  },
};

/** Up to the end of the command. A word's closing quote is left out, and so is one that opens it. */
function wordsFrom(text: string, first: Range): Range[] {
  const words = [first];
  GAP.lastIndex = first.end;
  while (GAP.test(text)) {
    const start = GAP.lastIndex;
    const opening = text.startsWith('-p', start) ? start + '-p'.length : start;
    const quote = text[opening];
    const { end } = isQuote(quote) ? untilQuote(text, opening + 1, quote) : word(text, start);
    words.push({ start: start + Number(isQuote(text[start])), end });
    GAP.lastIndex = end + Number(isQuote(quote));
  }
  return words;
}
