import { isObject, type JsonObject } from '../../input/json.ts';

/** The replacements of an Edit or MultiEdit call, one hunk each. Undefined if the input has another shape. */
export function diffOf(input: JsonObject): string | undefined {
  const edits: unknown[] = Array.isArray(input.edits) ? input.edits : [input];
  const hunks: string[] = [];
  for (const edit of edits) {
    if (!isObject(edit) || typeof edit.old_string !== 'string' || typeof edit.new_string !== 'string')
      return undefined;
    hunks.push(hunkOf(linesOf(edit.old_string), linesOf(edit.new_string)));
  }
  return hunks.join('\n@@\n');
}

/** An edit repeats the lines around its change to be unique, so those at both ends are context. */
function hunkOf(before: string[], after: string[]): string {
  const shorter = Math.min(before.length, after.length);
  let leading = 0;
  while (leading < shorter && before[leading] === after[leading]) leading++;
  let trailing = 0;
  while (leading + trailing < shorter && before.at(-1 - trailing) === after.at(-1 - trailing)) trailing++;
  return [
    ...before.slice(0, leading).map((line) => ` ${line}`),
    ...before.slice(leading, before.length - trailing).map((line) => `-${line}`),
    ...after.slice(leading, after.length - trailing).map((line) => `+${line}`),
    ...before.slice(before.length - trailing).map((line) => ` ${line}`),
  ].join('\n');
}

function linesOf(text: string): string[] {
  return text === '' ? [] : text.split('\n');
}
