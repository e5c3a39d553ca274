import { detached } from '../../input/detached.ts';
import { withoutWorkplace, type Workplace } from '../workplace.ts';
import { withoutInput } from '../input-echo.ts';

const KEPT_AT_EACH_END = 10_000;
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
  const text = bounded(status === 'refused' ? reasonIn(output) : output.replace(QUOTE_FOLLOWS, '$1')).trim();
  return text === '' ? undefined : detached(withoutWorkplace(withoutInput(text, input), workplace));
}

function reasonIn(output: string): string {
  const reason = REJECTION.exec(output)?.[1] ?? output.replace(/^Script error:\n/, '');
  return reason.replace(QUOTED_COMMAND, 'The command was ');
}

/** Cuts only at line ends, since half of a secret would no longer be recognised. */
function bounded(text: string): string {
  if (text.length <= 2 * KEPT_AT_EACH_END) return text;
  const headEnd = text.lastIndexOf('\n', KEPT_AT_EACH_END) + 1;
  const tailStart = text.indexOf('\n', text.length - KEPT_AT_EACH_END);
  return `${text.slice(0, headEnd)}[long output left out]${tailStart < 0 ? '' : text.slice(tailStart)}`;
}
