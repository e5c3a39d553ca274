/* Edits `context.debug` in the text of a package.json, and no other byte. */
// The package's main file is UMD, which cannot be bundled.
import { parseTree, type Node, type ParseError } from 'jsonc-parser/lib/esm/main.js';
import { readFileSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import { systemReason } from '../../input/system-error.ts';
import { InputError } from '../../common/error.ts';

/** One character a byte, so that bytes which are not UTF-8 survive. */
const BYTES = 'latin1';
const BOM = /^\xEF\xBB\xBF/;
const SETTING = '"debug": true';

/** Returns whether the file had to change. */
export function setTracing(path: string, isOn: boolean): boolean {
  try {
    const before = readFileSync(path, BYTES);
    const after = isOn ? withSetting(before, path) : withoutSetting(before, path);
    if (after !== before) writeFileAtomic.sync(path, Buffer.from(after, BYTES));
    return after !== before;
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError(`Cannot edit ${path}: ${systemReason(error)}.`);
  }
}

function withSetting(text: string, path: string): string {
  const { root, context } = parse(text, path);
  if (!context) {
    const gap = gapBefore(text, root.children?.[0]);
    const indent = /\n(.*)$/.exec(gap)?.[1];
    const body = indent === undefined ? ` ${SETTING} ` : `${gap}${indent}${SETTING}${gap}`;
    return addProperty(text, root, `"context": {${body}}`);
  }
  const value = valueOf(context, 'debug');
  return value ? splice(text, value.offset, endOf(value), 'true') : addProperty(text, context, SETTING);
}

function withoutSetting(original: string, path: string): string {
  // A key can be there twice.
  for (let text = original; ;) {
    const { context } = parse(text, path);
    const setting = context && valueOf(context, 'debug')?.parent;
    if (!context || !setting) return text;
    // A `context` that was there, empty, got the setting hard against its brace; one that we added did not.
    const isOurs = context.children!.length === 1 && gapBefore(text, setting) !== '';
    text = removeProperty(text, isOurs ? context.parent! : setting);
  }
}

function parse(text: string, path: string): { root: Node; context?: Node } {
  const errors: ParseError[] = [];
  const root = parseTree(text.replace(BOM, '   '), errors, { disallowComments: true });
  const fail = (offset: number, problem: string): InputError =>
    new InputError(`${path}:${text.slice(0, offset).split('\n').length}: ${problem}, and try again.`);
  if (/^(?:\xFF\xFE|\xFE\xFF)/.test(text)) throw fail(0, 'This file is UTF-16; save it as UTF-8');
  if (errors[0]) throw fail(errors[0].offset, 'This is not valid JSON; correct it');
  if (root?.type !== 'object') throw fail(0, 'This is not a JSON object; correct it');
  const context = valueOf(root, 'context');
  if (context && context.type !== 'object')
    throw fail(context.offset, '"context" is not an object, so it cannot hold "debug"; rename or remove it');
  return { root, context };
}

/** Of a repeated key the last counts, as in JSON.parse. */
function valueOf(object: Node, key: string): Node | undefined {
  return object.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1];
}

function addProperty(text: string, object: Node, property: string): string {
  const last = object.children?.at(-1);
  const at = last ? endOf(last) : object.offset + 1;
  return splice(text, at, at, last ? `,${gapBefore(text, last)}${property}` : property);
}

function removeProperty(text: string, property: Node): string {
  const siblings = property.parent!.children!;
  const index = siblings.indexOf(property);
  const [before, after] = [siblings[index - 1], siblings[index + 1]];
  if (before) return splice(text, endOf(before), endOf(property), '');
  if (after) return splice(text, property.offset, after.offset, '');
  return splice(text, property.parent!.offset + 1, endOf(property), '');
}

/** The white space before a property. */
function gapBefore(text: string, node: Node | undefined): string {
  const before = text.slice(0, node?.offset ?? 0);
  return before.slice(before.trimEnd().length);
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}

function splice(text: string, start: number, end: number, insert: string): string {
  return text.slice(0, start) + insert + text.slice(end);
}
