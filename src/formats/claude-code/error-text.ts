import { callError } from '../call-error.ts';
import type { Workplace } from '../workplace.ts';

const BOILERPLATE =
  /<\/?tool_use_error>| Note: your current working directory is .{0,1000}?\.(?= Did you mean|<|$)/gm;
/** After these, the program quotes the text of an edit, or what the user typed on declining. */
const QUOTE_FOLLOWS =
  /^((?:String to replace not found|Found \d+ matches of the string).*)\n[^]*|^(The user doesn't want to [^.]*\.|Permission for this [^.]*\.(?=.*user said:))[^]*/;
/** It quotes the start of another call's input. */
const CANCELLED_BY_SIBLING = /^(Cancelled: parallel tool call [\w-]+)\([^]*\)(?= errored)/;
/** It goes on to list the parts of the command. */
const PARTS_FOLLOW =
  /^(This Bash command contains multiple operations\.) The following parts? requires? approval[^]*/;
const COMMAND_DENIAL = /^(Permission to use \S+) with command [^]* (has been denied)/;

/** What to keep of the output of a call that failed or was refused. */
export function errorText(output: string, workplace: Workplace, input?: unknown): string | undefined {
  const text = output
    .replace(BOILERPLATE, '')
    .trim()
    .replace(QUOTE_FOLLOWS, '$1$2')
    .replace(PARTS_FOLLOW, '$1 Some require approval.');
  return callError(
    text.replace(COMMAND_DENIAL, '$1 $2').replace(CANCELLED_BY_SIBLING, '$1'),
    workplace,
    input,
  );
}
