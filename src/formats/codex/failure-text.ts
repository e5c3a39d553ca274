import { parseJson } from '../../input/json.ts';
import { callError } from '../call-error.ts';
import type { Workplace } from '../workplace.ts';
import { textOf } from './records.ts';

/** After this, Codex quotes the file text that a patch expected. */
const QUOTE_FOLLOWS = /^(.{0,60}Failed to find (?:expected lines in .*(?=:\n)|context))[^]*/;
const REJECTION = /Rejected\(\\?"(?:([^]*?)\\?"\))?/;
/** A rule's refusal quotes the whole command, which is content. */
const QUOTED_COMMAND = /^`[^]*` (?=rejected)/;

/** What to keep of the output of a call that failed or was refused. */
export function failureText(
  output: string,
  status: 'failed' | 'refused',
  workplace: Workplace,
  input: unknown,
): string | undefined {
  const text = status === 'refused' ? reasonIn(output) : unwrapped(output).replace(QUOTE_FOLLOWS, '$1');
  return callError(text, workplace, input);
}

/** An MCP tool's result is logged as a JSON list of parts, and a failure to call it as a quoted string. */
function unwrapped(output: string): string {
  const json = output.replace(/^err: /, '');
  return (/^\s*["[]/.test(json) && textOf(parseJson(json))) || output;
}

function reasonIn(output: string): string {
  const reason = REJECTION.exec(output)?.[1] ?? output.replace(/^Script error:\n/, '');
  return reason.replace(QUOTED_COMMAND, 'The command was ');
}
