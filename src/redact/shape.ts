import { formatBytes, formatCount, plural } from '../common/units.ts';

const KEYS_SHOWN = 6;
/** Words joined as code joins them. Other keys are data, such as a sentence, a path, a person's name or an id. */
const FIELD_NAME = /^(?=.{1,40}$)[_$-]{0,2}[a-z][A-Za-z]*\d{0,3}(?:[_-]{1,2}[A-Za-z]+\d{0,3})*$/;

export function shapeOfText(text: string): string {
  return shapeOfLength(text.length);
}

export function shapeOfLength(length: number): string {
  return length === 0 ? 'empty text' : `text, ${plural(length, 'character')}`;
}

/** Describes a value without any of its values: "object with 2 keys (path, limit), about 31 bytes". */
export function shapeOf(value: unknown, size: number): string {
  if (typeof value === 'string') return shapeOfText(value);
  if (value === undefined) return 'nothing';
  if (value === null) return 'null';
  if (typeof value !== 'object') return typeof value;
  if (Array.isArray(value))
    return value.length === 0
      ? 'empty list'
      : `list of ${plural(value.length, 'item')}, about ${formatBytes(size)}`;

  const keys = Object.keys(value);
  if (keys.length === 0) return 'empty object';
  return `object with ${plural(keys.length, 'key')}${listKeys(keys)}, about ${formatBytes(size)}`;
}

function listKeys(keys: readonly string[]): string {
  const names = keys.filter((key) => FIELD_NAME.test(key));
  // Where most keys are data, so are those that look like names.
  if (names.length * 2 < keys.length) return '';
  const shown = names.slice(0, KEYS_SHOWN);
  const others = keys.length - shown.length;
  return ` (${shown.join(', ')}${others > 0 ? ` and ${formatCount(others)} more` : ''})`;
}
