import { detached } from '../input/detached.ts';
import { cutNote } from '../redact/marks.ts';
import { withoutInput } from './input-echo.ts';
import { withoutWorkplace, type Workplace } from './workplace.ts';

const KEPT_AT_EACH_END = 10_000;

/** A call's error text as a report may show it by default: bounded, without its input, and with relative paths. */
export function callError(text: string, workplace: Workplace, input: unknown): string | undefined {
  return detached(withoutWorkplace(withoutInput(bothEnds(text.trim()), input), workplace)) || undefined;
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
