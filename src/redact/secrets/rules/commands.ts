/* Secrets that only their place in a command gives away, as in `mysql -pX` and `npm config set _authToken X`. */
import { classifyName, isPlaceholder, isStatusWord } from '../secret-names.ts';
import type { Range, Span } from '../../span.ts';
import { anyOf, type Rule } from './rule.ts';
import { isQuote, untilQuote, word } from './value-range.ts';

interface Taker {
  program: RegExp;
  flag: string;
  onlyJoined?: true;
}

/** The programs whose short flag gives a password, and no port or path. MySQL takes it only joined to the flag. */
const TAKERS: readonly Taker[] = [
  { program: /mysql\w{0,20}|mariadb[\w-]{0,20}/, flag: '-p', onlyJoined: true },
  { program: /sshpass|mongo(?:sh|dump|restore|export|import)/, flag: '-p' },
  { program: /redis-cli/, flag: '-a' },
  { program: /sqlcmd|unzip/, flag: '-P' },
  { program: /ldap(?:search|add|modify|delete|whoami)/, flag: '-w' },
];
const LOGIN: Taker = { program: /login/, flag: '-p' };
const TAKER_PATHS = [...TAKERS, LOGIN].map((taker) => ({
  taker,
  path: new RegExp(String.raw`(?:^|[/\\])(?:${taker.program.source})(?:\.exe)?$`),
}));
const PORT_MAPPING = /^-p\d+:\d+$/;
const SETTING_NAME = /^[\w./:@-]{0,200}_\w{1,80}$/;

/** In running text, "login" and "set" are ordinary words unless these stand before them. */
const BEFORE_SUBCOMMAND =
  /(?:docker|podman|buildah|skopeo|nerdctl|registry|az|oc|cf)(?=[ ",\n]{1,40}login\b)|(?:config|configure|npm)(?=[ ",\n]{1,40}set\b)/;
const COMMAND = new RegExp(
  String.raw`\b${anyOf([...TAKERS.map(({ program }) => program), BEFORE_SUBCOMMAND])}(?:\.exe)?`,
  'g',
);
/** Between the words of a shell command, or the items of a list. */
const GAP = /["']?,\s{0,200}(?=["'])|(?:[ \t]|\\\n){1,200}(?![|&;\s])/y;

/** For each argument, where a secret starts in it, if one does. */
export function secretStarts(items: readonly string[]): (number | undefined)[] {
  let taker: Taker | undefined;
  return items.map((item, index) => {
    const previous = items[index - 1] ?? '';
    if (item.startsWith('--')) return undefined;
    if (SETTING_NAME.test(previous) && classifyName(previous) === 'secret') return 0;
    const start = taker && passwordStart(taker, item, previous);
    // What follows the password of sshpass is another program, with a `-p` of its own.
    taker =
      start === undefined ? (TAKER_PATHS.find(({ path }) => path.test(item))?.taker ?? taker) : undefined;
    return start;
  });
}

function passwordStart({ flag, onlyJoined }: Taker, item: string, previous: string): number | undefined {
  if (previous === flag && !onlyJoined) return 0;
  return item.startsWith(flag) && item !== flag && !PORT_MAPPING.test(item) ? flag.length : undefined;
}

export const COMMAND_ARGUMENTS: Rule = {
  hint: [
    'mysql',
    'mariadb',
    'sshpass',
    'mongo',
    'redis-cli',
    'sqlcmd',
    'unzip',
    'ldap',
    'login',
    ' set',
    '"set',
    ',set',
    '\nset',
  ],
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
    const opening = /^-[pPaw]/.test(text.slice(start, start + 2)) ? start + 2 : start;
    const quote = text[opening];
    const { end } = isQuote(quote) ? untilQuote(text, opening + 1, quote) : word(text, start);
    words.push({ start: start + Number(isQuote(text[start])), end });
    GAP.lastIndex = end + Number(isQuote(quote));
  }
  return words;
}
