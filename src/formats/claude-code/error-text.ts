import { detached } from '../../input/detached.ts';
import { cutNote } from '../../redact/marks.ts';
import { withoutWorkplace, type Workplace } from '../workplace.ts';
import { withoutInput } from '../input-echo.ts';

const KEPT_AT_EACH_END = 10_000;
const BOILERPLATE =
  /<\/?tool_use_error>| Note: your current working directory is .{0,1000}?\.(?= Did you mean|<|$)/gm;
/** After these, the program quotes the text of an edit, or what the user typed on declining. */
const QUOTE_FOLLOWS =
  /^((?:String to replace not found|Found \d+ matches of the string).*)\n[^]*|^(The user doesn't want to [^.]*\.)[^]*/;
const COMMAND_DENIAL = /^(Permission to use \S+) with command [^]* (has been denied)/;

/** Error text as a report may show it by default: bounded, without the call's input, and with relative paths. */
export function errorText(output: string, workplace: Workplace, input?: unknown): string | undefined {
  const text = bothEnds(
    output.replace(BOILERPLATE, '').trim().replace(QUOTE_FOLLOWS, '$1$2').replace(COMMAND_DENIAL, '$1 $2'),
  );
  return detached(withoutWorkplace(withoutInput(text, input), workplace)) || undefined;
}

/** Cuts between lines, or else between words: half a secret would not be recognised. */
function bothEnds(text: string): string {
  if (text.length <= 2 * KEPT_AT_EACH_END) return text;
  const start = text.slice(0, KEPT_AT_EACH_END);
  const end = text.slice(-KEPT_AT_EACH_END);
  const head = start.slice(0, Math.max(0, start.lastIndexOf(start.includes('\n') ? '\n' : ' ')));
  const tail = end.includes('\n') ? end.slice(end.indexOf('\n') + 1) : '';
  return [head, cutNote(text.length - head.length - tail.length, 'character'), tail].join('\n').trim();
}
