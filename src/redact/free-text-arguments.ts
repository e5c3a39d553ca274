/* An argument that is a sentence, such as the prompt of `claude -p`, is content and no part of the command. */

import { WITHHELD } from '../report/markers.ts';

const OPTION = /^--?[\w-]+=/;
/** Chinese, Japanese and Thai are written without spaces. */
const FREE_TEXT = /\S\s+\S|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{4}/u;
/** With a folder before its first space, unlike a slash command. */
const PATH = /^(?:\.{1,2}\/|~\/|[A-Za-z]:\\|\/[^\s/]+\/)/;
const SHELL_QUOTED = /'(?:[^']|'\\''|'"'"')*'(?!\\'|"'")|"(?:[^"\\]|\\.)*"/g;

type Withhold = (text: string) => void;

export function withoutFreeText(items: readonly string[], withhold?: Withhold): string[] {
  return items.map((item) => {
    const option = OPTION.exec(item)?.[0] ?? '';
    const value = item.slice(option.length);
    if (!FREE_TEXT.test(value) || isPath(value)) return item;
    withhold?.(value);
    return option + WITHHELD;
  });
}

/** The same for a command line that is one string. */
export function withoutQuotedFreeText(command: string, withhold?: Withhold): string {
  return command.replace(SHELL_QUOTED, (quoted) => {
    const value = quoted.slice(1, -1);
    const [shown] = withoutFreeText([value], withhold);
    return shown === value ? quoted : shown!;
  });
}

function isPath(value: string): boolean {
  return PATH.test(value) && value.split(' ').length <= 4;
}
