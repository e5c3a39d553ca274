/* `user:password` before a host or after a flag, and the addresses that look like the end of one. */
import { isPlaceholder } from '../secret-names.ts';
import type { Range, Span } from '../../span.ts';
import { LETTERS, type Rule } from './rule.ts';
import { quotedValues, word } from './value-range.ts';

// The second form is a password with an unescaped `/`, `?` or `#`; a port or a drive letter is not one.
const USER_INFO =
  /:\/\/(?:([^\s/?#"<>]+)|((?![A-Za-z]:[/\\])[\w.%+-]{0,128}:(?!\d{1,5}[/?#,)])[^\s@"]{1,256}))@/g;
/** With no scheme, only a port or the syntax of Go's MySQL driver tells a login from other text. */
const BARE_USER_INFO =
  /@(?=(?:tcp|unix)\(|[A-Za-z][\w.-]{0,100}:\d{2,5}\b|(?:\d{1,3}\.){3}\d{1,3}:\d)(?<=(?<![\w./:-])([\w.-]{1,64}:[^\s@:/"']{1,128})@)/g;
/** Oracle writes `user/password@service`. */
const ORACLE_USER_INFO =
  /@(?<=\b(?:jdbc:oracle:(?:thin|oci):|(?:sqlplus|expdp|impdp) (?:-[A-Za-z] )?)(\w{1,64}\/[^\s@/]{1,128})@)/g;
/** A shell prompt, or what ssh and scp print. Not a stack frame, or a dependency such as `a@workspace:~`. */
const USER_AT_HOST =
  /@(?<=(?<![\w./@-])([a-z_][\w.-]{0,31})@)(?!(?:workspace|file|link|portal|localhost):)(\w[\w-]{0,62}):(?:~|\/(?!\/)| Permission denied)/g;
const EMAIL = new RegExp(
  String.raw`@(?<=([${LETTERS}_.+-]{1,64})@)(?:[${LETTERS}-]{1,63}\.){1,8}\p{L}{2,24}`,
  'gu',
);
const VERSION_OR_FILE =
  /^@(?:v?\d+\.[\dx]+[.-]|\d(?:\.\d+)?x\.)|\.(?:png|jpe?g|svg|webp|gif|js|json|service)$/;
const USER_FLAG =
  /(?<![\w-])(?:-[uU] ?(?!["'],)|-[fiksvLS]{1,5}u |--(?:proxy-)?user[ =]|(?:-u|--user)["'],\s{0,200}(?=["']))/g;

export const ADDRESSES: Rule = {
  hint: ['@'],
  find(text) {
    const spans: Span[] = [];
    const loginEnds = new Set<number>();
    for (const match of text.matchAll(USER_INFO)) {
      const login = match[1] ?? match[2]!;
      const start = match.index + '://'.length;
      loginEnds.add(start + login.length);
      if (login !== 'git') spans.push(...loginSpans(login, { start, end: start + login.length }));
    }
    for (const { index: end, 1: login } of [
      ...text.matchAll(BARE_USER_INFO),
      ...text.matchAll(ORACLE_USER_INFO),
    ]) {
      loginEnds.add(end);
      spans.push(...loginSpans(login!, { start: end - login!.length, end }));
    }
    for (const { index, 1: user, 2: host } of text.matchAll(USER_AT_HOST))
      if (user !== 'git')
        spans.push(
          { start: index - user!.length, end: index, kind: 'user', onlyHere: true },
          { start: index + 1, end: index + 1 + host!.length, kind: 'host', onlyHere: true },
        );
    for (const match of text.matchAll(EMAIL)) {
      const local = match[1]!;
      if (loginEnds.has(match.index) || local === 'git' || VERSION_OR_FILE.test(match[0])) continue;
      const start = match.index - local.length;
      const followsEscape = text[start - 1] === '\\' && /^[nrt]./.test(local);
      spans.push({ start: start + Number(followsEscape), end: match.index + match[0].length, kind: 'email' });
    }
    return spans;
  },
};

export const USER_FLAGS: Rule = {
  hint: ['-u', 'fu ', 'iu ', 'ku ', 'su ', 'vu ', 'lu '],
  find(text) {
    const spans: Span[] = [];
    USER_FLAG.lastIndex = 0;
    while (USER_FLAG.test(text)) {
      const range = quotedValues(text, USER_FLAG.lastIndex)[0] ?? word(text, USER_FLAG.lastIndex);
      USER_FLAG.lastIndex = range.end;
      const login = text.slice(range.start, range.end);
      // Digits are a user and group id, and `://` is a URL.
      if (/^[^:]*:(?!\/\/)/.test(login) && !/^\d+:\d+$/.test(login)) spans.push(...loginSpans(login, range));
    }
    return spans;
  },
};

/** The password gets a span of its own, so that it is known where it appears alone. */
function loginSpans(login: string, { start, end }: Range): Span[] {
  const password = login.slice(login.search(/[:/]/) + 1);
  if (isPlaceholder(password) && login.startsWith('$')) return [];
  const isUserName = /^[a-z]{1,15}$/.test(login);
  const whole: Span = { start, end, kind: 'credential', onlyHere: isUserName };
  return isPlaceholder(password) ? [whole] : [whole, { ...whole, start: end - password.length }];
}
