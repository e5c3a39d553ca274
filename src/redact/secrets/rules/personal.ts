/* What identifies a person, a machine or an account. */
import { anyOf, LETTERS, patternRule, type Rule } from './rule.ts';

const USER_NAME = `[${LETTERS}_](?:[${LETTERS}_.@-]{0,62}[${LETTERS}_])?`;
/** Not `src/home/` or a URL's `/home/`. A source path can lose its first slash. */
const HOME_FOLDER = anyOf([
  /(?:(?<![\w\]])|(?<=\/(?:var|usr|export|mnt|Data|[a-z])|\s-[A-Z]|\/wsl(?:\$|\.localhost)\/[\w.-]{1,40}))\/(?:home|Users)\//,
  /^(?:home|Users)\/(?=[^/]{1,64}\/)/,
  /\\home\\{1,8}/,
]);
const WINDOWS_HOME_FOLDER = /(?<![a-z])[a-z]:[\\/]{1,8}Users[\\/]{1,8}/.source;
const NAME_WITH_SPACES = String.raw`[${LETTERS}_.'-]{1,32}(?: [${LETTERS}_.'-]{1,32}){1,2}(?=[\\/])`;
const FLATTENED_HOME_FOLDER = /(?:(?<![\w-])|(?<=\b[A-Za-z]-|\/-|-mnt-[a-z]|-var))-(?:home|Users)-/.source;
const SHARED_HOME = /^(?:Shared|Public|Default|linuxbrew)$/;

const CARD_ISSUER = /^(?:4\d{12}(?:\d{3}){0,2}|(?:5[1-5]|2[2-7]|35|6[0245])\d{14}|3[47]\d{13})$/;

export const PERSONAL_RULES: readonly Rule[] = [
  patternRule({
    kind: 'user',
    pattern: new RegExp(`${HOME_FOLDER}(${USER_NAME})`, 'gu'),
    hint: ['home/', 'home\\', 'Users/'],
    accept: (name) => !SHARED_HOME.test(name),
  }),
  patternRule({
    kind: 'user',
    pattern: new RegExp(`${WINDOWS_HOME_FOLDER}(${NAME_WITH_SPACES}|${USER_NAME})`, 'giu'),
    hint: ['Users/', 'Users\\'],
    accept: (name) => !SHARED_HOME.test(name),
  }),
  patternRule({
    kind: 'user',
    pattern: new RegExp(String.raw`${FLATTENED_HOME_FOLDER}(\w{1,64})`, 'g'),
    hint: ['-home-', '-Users-'],
  }),
  patternRule({ kind: 'user', pattern: new RegExp(`pytest-of-(${USER_NAME})`, 'gu'), hint: ['pytest-of-'] }),
  patternRule({
    kind: 'host',
    pattern: /\b(?:HOSTNAME|COMPUTERNAME)=["']?((?!localhost)\w[\w.-]*)/g,
    hint: ['HOSTNAME=', 'COMPUTERNAME='],
  }),
  patternRule({
    kind: 'host',
    // The names that macOS and Windows give a machine.
    pattern:
      /(?<![\w-])(?:\w[\w-]{0,40}-(?:MacBook|MBP|iMac|Mac-mini|Mac-Studio)[\w-]{0,20}(?:\.local)?|(?:DESKTOP|LAPTOP)-[A-Z\d]{7,8}\b)/g,
    hint: ['-Mac', '-iMac', '-MBP', 'DESKTOP-', 'LAPTOP-'],
  }),
  patternRule({
    kind: 'ip',
    pattern: /(?<![\w.]|\b[A-Z][A-Za-z]{1,20}\/|[Vv]ersion(?::? |="?))(?:\d{1,3}\.){3}\d{1,3}(?!\w|\.\d)/g,
    hint: ['0.0.0', '0.00.0', '0.000.0'],
    accept: (address) =>
      !/^(?:127|0)\./.test(address) && address.split('.').every((part) => Number(part) < 256),
  }),
  patternRule({
    kind: 'ip',
    pattern: /(?<![\w:])[23f][\da-f]{3}(?::{1,2}[\da-f]{1,4}){1,7}(?!\w)/gi,
    hint: /::|(?::[\dA-Fa-f]{1,4}){7}/,
    accept: (address) => address.includes('::') || address.split(':').length === 8,
  }),
  patternRule({
    kind: 'phone',
    pattern: /(?<![\w+])\+[1-9](?:[ .()-]{0,2}\d){8,14}(?!\w)/g,
    hint: ['+0'],
    // A decimal, or a date on an added line of a diff.
    accept: (number) => !/^\+(?:\d+\.\d+$|(?:19|20)\d\d-\d\d-\d\d(?!\d))/.test(number),
  }),
  patternRule({
    kind: 'card',
    pattern: /(?<![\w.-])[2-6]\d{3}(?:\d{9,15}|(?:[ -]\d{4}){3}|[ -]\d{6}[ -]\d{5})(?![\w-]|\.\d)/g,
    hint: [
      '0000000000000',
      '0000 0000 0',
      '0000 0000-0',
      '0000-0000 0',
      '0000-0000-0',
      '0000 000000',
      '0000-000000',
    ],
    accept: (number) => isCardNumber(number.replace(/\D/g, '')),
  }),
  patternRule({
    kind: 'account',
    pattern: /(?:arn:aws[\w-]{0,8}:[\w-]{1,40}:[\w-]{0,20}:|\b(?=\d{12}\.dkr\.ecr\.))(\d{12})/g,
    hint: ['arn:aws', '.dkr.'],
  }),
  patternRule({
    kind: 'account',
    pattern: /\b(?:org-|acct_)[A-Za-z\d]{16}[A-Za-z\d]*/g,
    hint: ['org-', 'acct_'],
    accept: (id) => /[A-Z]/.test(id),
  }),
  patternRule({
    kind: 'account',
    pattern: /account[ _-]?(?:id|uuid|number)["']?(?: ?[:=] ?| )["']?(\w[\w-]*)/gi,
    hint: ['account'],
    accept: (id) => /\d/.test(id),
  }),
];

function isCardNumber(digits: string): boolean {
  if (!CARD_ISSUER.test(digits)) return false;
  const luhnSum = [...digits].reverse().reduce((sum, digit, place) => {
    const weighted = Number(digit) * (place % 2 === 1 ? 2 : 1);
    return sum + (weighted > 9 ? weighted - 9 : weighted);
  }, 0);
  return luhnSum % 10 === 0;
}
