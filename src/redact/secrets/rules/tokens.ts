/* Secrets that their own shape, or the word before them, gives away. */
import { isBase64Login, isPlaceholder } from '../secret-names.ts';
import { anyOf, patternRule, type Rule } from './rule.ts';

/** A colour code that was written out, and so not stripped, ends in a letter. */
const WORD_START = /(?:(?<![A-Za-z\d])|(?<=\[[\d;]{1,12}m))/.source;

const UNMISTAKABLE = anyOf([
  /(?:github_pat_|glpat-|xox[abeprs]-|dckr_pat_|lin_api_|shp(?:at|ca|pa|ss)_)[\w-]{8}[\w-]*/,
  /gh[pousr]_[A-Za-z\d]{8}\w*/,
  /AKIA[A-Z\d]{12}[A-Z\d]*/,
  /(?:AIza|pypi-AgE|GOCSPX-|ATATT3x|AGE-SECRET-KEY-1)[\w-]{12}[\w-]*/,
]);
const AT_WORD_START = anyOf([
  /(?:[sr]k_(?:live|test)_|whsec_|gh[pousr]_|xapp-|glsa_|figd_)[\w-]{10}[\w-]*/,
  /(?:npm_|hf_|gsk_|ntn_|vc[piark]_|r8_|sbp_|do[opr]_v1_|lsv2_(?:pt|sk)_)[A-Za-z\d]{16}[\w-]*/,
  /(?:glc_|ops_ey|sntry[su]_|pcsk_)[\w+/=-]{16}[\w+/=-]*/,
  /(?:ya29|SG|hv[sbr])\.[\w.-]{12}[\w.-]*(?<!\.)/,
  /ASIA[A-Z\d]{12}[A-Z\d]*/,
  /dapi[\da-f]{32}[\w-]*/,
]);
const SQL_OR_NETRC_PASSWORD = anyOf([
  /(?:PASSWORD|(?:with|encrypted) password|IDENTIFIED BY) '/,
  /\bmachine \S{1,200}\s{1,20}login \S{1,100}\s{1,20}password /,
]);

const KEY_END = /-----END [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-{0,5}/g;
const KEY_CHARACTER = /[A-Za-z\d+/=\n\\]/;
const SHORTEST_KEY_TAIL = 16;

/** The last lines of a private key whose first were cut off, as the end of a long output is all that is kept. */
const KEY_TAILS: Rule = {
  hint: ['PRIVATE KEY'],
  find: (text) =>
    [...text.matchAll(KEY_END)].flatMap(({ 0: endLine, index }) => {
      let start = index;
      while (start > 0 && KEY_CHARACTER.test(text[start - 1]!)) start--;
      while (text[start] === '\n') start++;
      return index - start < SHORTEST_KEY_TAIL
        ? []
        : { start, end: index + endLine.length, kind: 'private-key' };
    }),
};

export const TOKEN_RULES: readonly Rule[] = [
  patternRule({
    kind: 'private-key',
    pattern:
      /(?:-{1,5} ?)?BEGIN [A-Z\d ]{0,30}PRIVATE KEY[^]*?(?:END [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-{0,5}|$)/g,
    hint: ['PRIVATE KEY'],
  }),
  KEY_TAILS,
  patternRule({
    kind: 'token',
    pattern: new RegExp(`${UNMISTAKABLE}|${WORD_START}${AT_WORD_START}`, 'g'),
    hint: `_pat_ _api_ shpat_ shpca_ shppa_ shpss_ ghp_ gho_ ghu_ ghs_ ghr_ k_live_ k_test_ whsec_ glsa_ figd_ npm_ hf_
      gsk_ ntn_ vcp_ vci_ vca_ vcr_ vck_ glc_ ops_ey glpat- xox xapp- AKIA ASIA AIza ya29. SG. hvs. hvb. hvr. dapi
      pypi-AgE GOCSPX- ATATT AGE-SECRET r8_ sbp_ _v1_ lsv2_ sntry pcsk_`.split(/\s+/),
  }),
  patternRule({
    kind: 'token',
    pattern: new RegExp(String.raw`${WORD_START}(?:sk|xai|pplx|tvly|nvapi)-[\w-]{12}[\w-]*`, 'g'),
    hint: ['sk-', 'xai-', 'pplx-', 'tvly-', 'nvapi-'],
    accept: (value) => !isHyphenatedName(value),
  }),
  patternRule({
    kind: 'token',
    // Matches with fewer parts too, so that a long run is read once. Two parts are a token cut short.
    pattern: /eyJ[\w-]+(?:\.[\w-]+){0,4}/g,
    hint: ['eyJ'],
    accept: (value) => value.split('.').length >= 3 || value.includes('.eyJ'),
  }),
  patternRule({
    kind: 'credential',
    pattern: /(?:[Bb]earer|BEARER|Basic)[ \t]{1,8}([\w.~+/=:|-]*[\w+/=])/g,
    hint: ['Bearer', 'Basic'],
    accept: (value) => value.length >= 6 && !isOrdinaryWord(value),
  }),
  patternRule({
    kind: 'credential',
    pattern: /(?:basic|BASIC) ([\w+/=]{8}[\w+/=]*)/g,
    hint: ['basic '],
    accept: isBase64Login,
  }),
  patternRule({
    kind: 'secret',
    pattern: new RegExp(String.raw`${SQL_OR_NETRC_PASSWORD}((?<=')[^'\n]+|(?<!')\S+)`, 'g'),
    hint: ["password '", 'identified by', 'machine '],
    accept: (value) => !isPlaceholder(value),
  }),
  patternRule({
    kind: 'cookie',
    pattern: /\b(?:jsessionid|phpsessid)=([\w.!-]{8}[\w.!-]*)/gi,
    hint: ['sessionid=', 'sessid='],
  }),
  // curl's short flag for cookies. Without a `=`, its value is a file.
  patternRule({
    kind: 'cookie',
    pattern:
      /\s-b (?<=\bcurl\b(?:[^\n|]|\\\n){0,500})["']?(?=[\w.-]{1,80}=)((?<=')[^'\n]+|(?<=")[^"\n]+|\S+)/g,
    hint: ['-b '],
  }),
];

/** Such as the class `sk-fading-circle` or the model `xai-grok-4-fast`. */
function isHyphenatedName(value: string): boolean {
  return value.split(/[-_]/).every((part) => /^(?:[a-z]{0,11}\d{0,2}|\d{1,4})$/.test(part));
}

/** "Basic authentication", "Bearer TOKEN", "Bearer realm=". */
function isOrdinaryWord(value: string): boolean {
  return /^(?:[A-Z]?[a-z]{1,14}(?:[-/][a-z]{1,14}){0,2}:?|[A-Z]{1,8}(?:_[A-Z]{1,8}){0,3}|(?:realm|error)=)$/.test(
    value,
  );
}
