import { secretStarts } from '../../redact/secrets/rules/commands.ts';
import { classifyName } from '../../redact/secrets/secret-names.ts';
import { REDACTED, type Scrubber } from '../scrub.ts';

const LONG_OPTION = /^--(?!no-)[\w-]+$/;

/** Beside the rules for text, an argument is a secret by its place, even if its value looks harmless. */
export function maskArguments(items: readonly string[], scrubber: Scrubber): string[] {
  const byPlace = secretStarts(items);
  const masked = items.map((item, index) => {
    const start = optionValueStart(item, items[index - 1] ?? '') ?? byPlace[index];
    if (start === undefined) return item;
    // So that it is known when an error quotes it.
    scrubber.json({ secret: item.slice(start) });
    return item.slice(0, start) + REDACTED;
  });
  return scrubber.json(masked) as string[];
}

function optionValueStart(item: string, previous: string): number | undefined {
  if (item.startsWith('--')) {
    const equals = item.indexOf('=');
    return equals > 0 && isSecretOption(item.slice(0, equals)) ? equals + 1 : undefined;
  }
  return isSecretOption(previous) ? 0 : undefined;
}

function isSecretOption(option: string): boolean {
  return LONG_OPTION.test(option) && classifyName(option) !== 'ordinary';
}
