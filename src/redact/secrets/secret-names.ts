/* What a name, or a value under it, says about being secret. Shared by the text rules and the JSON walk. */

/** How every name of interest ends. Cheap to test, and not enough by itself. */
export const NAME_ENDINGS =
  'password passwd passphrase pass pwd pw secret token key key_base credentials credential authorization auth cookies cookie signature otp'.split(
    ' ',
  );
/** A plural, a number, a stage or a form, as in `api_keys`, `password2`, `API_KEY_PROD` and `SecretString`. */
const SUFFIX =
  /(?:s|[_-]?(?:\d{1,2}|prod(?:uction)?|staging|dev|test|live|old|new|confirm(?:ation)?|b(?:ase)?64|value|string))/
    .source;
export const NAME_ENDING = `(?:${NAME_ENDINGS.join('|')})${SUFFIX}?`;

const ENDS_LIKE_SECRET = new RegExp(`(?:${NAME_ENDINGS.join('|')})$`, 'i');
const ENDS_WITH_SUFFIX = new RegExp(`${SUFFIX}$`, 'i');
const COUNT_OF_TOKENS = /(?<!^|(?:auth|access|api|refresh)[ _-]?)tokens$/i;
const SECRET_WORDS = new RegExp(
  '(?:^| )(?:(?:pg)?password|passwd|(?:store|key)pass|passphrase|(?:client)?secret|(?:auth|access|api)?token|credentials?|' +
    'authorization|cookies?|signature|(?:api|access|private|secret|signing|encryption|account|subscription) ?key|key base)$',
);
const AMBIGUOUS_WORDS =
  /(?:^| )(?:pass|auth|otp|(?:admin|app|application|auth|client|consumer|functions|hmac|licen[cs]e|master|role|shared) ?key)$| pwd?$/;
const VARIABLE_WITH_KEY = /[A-Z\d]_KEY$/;
const ORDINARY_KEY = /(?:CACHE|PUBLIC|PRIMARY|FOREIGN|SORT|PARTITION|IDEMPOTENCY|DUPLICATE)_KEY$/;
const LONGEST_NAME = 80;
const REMEMBERED_NAMES = 2000;

const PLACEHOLDER = new RegExp(
  `^(?:${[
    /true|false|null|undefined|[Nn]one|nil|True|False/,
    /\$[A-Z_][A-Z\d_]*|\$\{\w+\}|\$?\{\{[\w .-]*\}\}|%[A-Z_]+%|\$env:\w+|process\.env\.\w+/,
    /<[A-Za-z _-]+>|[^\p{L}\p{N}]{0,3}|[*•.]+/u,
  ]
    .map((part) => part.source)
    .join('|')})$`,
  'u',
);
const STATUS_WORDS = new Set(
  (
    'a an and are argument bad boolean can cannot could denied does empty error expected expired failed flag ' +
    'for found from granted has in include incorrect instead invalid is malformed may mismatch missing must ' +
    'needs no not number of ok omit option optional or present refused rejected required requires revoked ' +
    'same-origin set should string the to too unauthorized unavailable unknown unset valid was when with wrong yes'
  ).split(' '),
);
const HASH_OR_UUID =
  /^(?:sha\d+[:-].*|[\da-f]{32}|[\da-f]{40}|[\da-f]{64}|[\da-f]{8}(?:-[\da-f]{4}){4}[\da-f]{8})$/i;

/** "x-apiKey" gives "x api key". */
export function wordsOf(name: string): string {
  return name
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[^A-Za-z\d]+/g, ' ')
    .trim()
    .toLowerCase();
}

/** An ambiguous name, such as `pass` or `auth`, as often holds a count or a mode as a secret. */
type NameClass = 'secret' | 'ambiguous' | 'ordinary';

/** A trace repeats a few names in every record. Bounded, since keys can be data too. */
const classesByName = new Map<string, NameClass>();

export function classifyName(name: string): NameClass {
  let found = classesByName.get(name);
  if (found === undefined) {
    found = ENDS_LIKE_SECRET.test(name) ? classifyByWords(name) : classifyByStem(name);
    if (classesByName.size < REMEMBERED_NAMES && name.length <= LONGEST_NAME) classesByName.set(name, found);
  }
  return found;
}

function classifyByWords(name: string): NameClass {
  const end = name.slice(-LONGEST_NAME);
  const words = wordsOf(end);
  if (SECRET_WORDS.test(words) || (VARIABLE_WITH_KEY.test(end) && !ORDINARY_KEY.test(end))) return 'secret';
  return AMBIGUOUS_WORDS.test(words) ? 'ambiguous' : 'ordinary';
}

function classifyByStem(name: string): NameClass {
  const stem = name.slice(-LONGEST_NAME).replace(ENDS_WITH_SUFFIX, '');
  const isOfSecret = ENDS_LIKE_SECRET.test(stem) && classifyByWords(stem) === 'secret';
  return isOfSecret && !COUNT_OF_TOKENS.test(name) ? 'ambiguous' : 'ordinary';
}

/** Nothing, a boolean, or a reference to a value that is kept elsewhere. */
export function isPlaceholder(value: string): boolean {
  return value.length <= LONGEST_NAME && PLACEHOLDER.test(value);
}

/** A word that says something about a secret, as in "token: expired" or "--password is required". */
export function isStatusWord(value: string): boolean {
  return STATUS_WORDS.has(value.toLowerCase());
}

/** Only ever a second sign, beside a name or a place that suggests a secret. */
export function looksGenerated(value: string): boolean {
  return value.length >= 8 && /\d/.test(value) && /[A-Za-z]/.test(value) && !/\s/.test(value);
}

export function isHashOrUuid(value: string): boolean {
  return HASH_OR_UUID.test(value);
}

/** What follows `Basic`, and what Docker's and npm's `auth` settings hold. */
export function isBase64Login(value: string): boolean {
  return /^[\w+/=]+$/.test(value) && /^[!-9;-~]+:[!-~]+$/.test(Buffer.from(value, 'base64').toString());
}
