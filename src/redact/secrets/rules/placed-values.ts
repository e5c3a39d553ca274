/* Secrets that neither a secret name nor a flag marks, but only the text around them. */
import { isPlaceholder, isStatusWord } from '../secret-names.ts';
import type { Span } from '../../span.ts';
import { anyOf, type Rule } from './rule.ts';
import { quotedValues, word } from './value-range.ts';

/** `echo x | docker login --password-stdin`, and `echo x | sudo -S`. */
const PIPED_PASSWORD =
  /\b(?:echo (?:-[ne] )?|printf (?:["']?%s(?:\\n)?["']? )?)(?=(?:"[^"\n]{1,200}"|'[^'\n]{1,200}'|[^\s|]{1,200}) ?\| ?(?:sudo (?:-k )?-k?S|(?:sudo )?chpasswd|[^|;&\n]{1,200}--(?:password-stdin|with-token))\b)/;
/** The second of a pair, as Python's HTTP clients take a login. */
const LOGIN_PAIR =
  /(?:\b(?:basic_|http_)?auth ?= ?|(?:Basic|Digest)Auth)\((?:["'][^"'\n]{0,100}["']|[\w.]{1,60}), ?(?=["'])/;
/** With `-b`, the password follows the file and the user; with `-n` too, there is no file. */
const HTPASSWD =
  /\bhtpasswd (?=(?:-\w{1,7} ){0,3}-\w{0,6}b)(?:(?=(?:-\w{1,7} ){0,3}-\w{0,6}n)(?:-\w{1,7} (?:\d\d? )?){1,4}|(?:-\w{1,7} (?:\d\d? )?){1,4}(?!-)\S{1,200} )(?!-)\S{1,100} /;
const SEVEN_ZIP = /\b7z[arz]? (?:[^\s|;&]{1,200} ){1,8}?-p(?=\S)/;
/** A personal access token. In lower case, `pat` is as often a pattern. */
const TOKEN_VARIABLE = /[A-Z\d]_PAT["']?(?:=| = |: )/;
const BEFORE_VALUE = new RegExp(
  anyOf([PIPED_PASSWORD, LOGIN_PAIR, HTPASSWD, SEVEN_ZIP, TOKEN_VARIABLE]),
  'g',
);
const EXPANSION = /^\$[({]|^[\w.]{1,40}[([]/;

export const PLACED_VALUES: Rule = {
  hint: [
    ...['sudo -', 'chpasswd', '-stdin', 'with-token', 'auth(', 'auth=', 'auth =', 'htpasswd'],
    ...['7z ', '7za ', '7zr ', '7zz ', '_pat=', '_pat ', '_pat:', '_pat"', "_pat'"],
  ],
  find(text) {
    const spans: Span[] = [];
    BEFORE_VALUE.lastIndex = 0;
    while (BEFORE_VALUE.test(text)) {
      const range = quotedValues(text, BEFORE_VALUE.lastIndex)[0] ?? word(text, BEFORE_VALUE.lastIndex);
      BEFORE_VALUE.lastIndex = range.end;
      const value = text.slice(range.start, range.end);
      if (!isPlaceholder(value) && !isStatusWord(value) && !EXPANSION.test(value))
        spans.push({ ...range, kind: 'secret' });
    }
    return spans;
  },
};
