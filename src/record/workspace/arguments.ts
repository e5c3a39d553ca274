import { basename } from 'node:path';
import { classifyName } from '../../redact/secret-names.ts';
import { REDACTED, type Scrubber } from '../scrub.ts';

const LONG_OPTION = /^--(?!no-)[\w-]+$/;
/** As in `npm config set _authToken VALUE`. */
const SETTING_NAME = /^[\w./:-]{0,200}_\w{1,80}$/;
/** The words after which `-p` is a password, and no port or path. */
const TAKES_JOINED_PASSWORD = /^(?:mysql\w*|mariadb[\w-]*|sshpass|login)$/;
const TAKES_NEXT_PASSWORD = /^(?:sshpass|login)$/;

/** Beside the rules for text, an argument is a secret by its place, even if its value looks harmless. */
export function maskArguments(items: readonly string[], scrubber: Scrubber): string[] {
  let passwordTaker = '';
  const masked = items.map((item, index) => {
    const start = secretStart(item, items[index - 1] ?? '', passwordTaker);
    if (TAKES_JOINED_PASSWORD.test(basename(item))) passwordTaker = basename(item);
    if (start === undefined) return item;
    // So that it is known when an error quotes it.
    scrubber.json({ secret: item.slice(start) });
    return item.slice(0, start) + REDACTED;
  });
  return scrubber.json(masked) as string[];
}

function secretStart(item: string, previous: string, passwordTaker: string): number | undefined {
  if (item.startsWith('--')) {
    const equals = item.indexOf('=');
    return equals > 0 && isSecretOption(item.slice(0, equals)) ? equals + 1 : undefined;
  }
  if (isSecretOption(previous) || (SETTING_NAME.test(previous) && classifyName(previous) === 'secret'))
    return 0;
  if (previous === '-p' && TAKES_NEXT_PASSWORD.test(passwordTaker)) return 0;
  return passwordTaker && /^-p./.test(item) ? '-p'.length : undefined;
}

function isSecretOption(option: string): boolean {
  return LONG_OPTION.test(option) && classifyName(option) !== 'ordinary';
}
