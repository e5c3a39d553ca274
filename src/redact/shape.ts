import { formatBytes, formatCount, plural } from '../common/units.ts';
import { classifyName } from './secrets/secret-names.ts';

const KEYS_SHOWN = 6;
/** Other keys are data, such as a sentence or a path. A long one is left out, since cutting precedes masking here. */
const FIELD_NAME = /^[A-Za-z_$][\w$-]{0,39}$/;

export function shapeOfText(text: string): string {
  return shapeOfLength(text.length);
}

export function shapeOfLength(length: number): string {
  return length === 0 ? 'empty text' : `text, ${plural(length, 'character')}`;
}

/** Describes a value without any of its strings: "object with 2 keys (path, limit 20), about 31 bytes". */
export function shapeOf(value: unknown, size: number): string {
  if (typeof value === 'string') return shapeOfText(value);
  if (value === undefined) return 'nothing';
  if (value === null || typeof value === 'boolean') return String(value);
  // A bare number has no name to tell a count from a PIN.
  if (typeof value !== 'object') return typeof value;
  if (Array.isArray(value))
    return value.length === 0
      ? 'empty list'
      : `list of ${plural(value.length, 'item')}, about ${formatBytes(size)}`;

  const keys = Object.keys(value);
  if (keys.length === 0) return 'empty object';
  return `object with ${plural(keys.length, 'key')}${listKeys(keys, value)}, about ${formatBytes(size)}`;
}

function listKeys(keys: readonly string[], object: object): string {
  const shown: string[] = [];
  for (const key of keys) {
    if (shown.length === KEYS_SHOWN) break;
    if (FIELD_NAME.test(key)) shown.push(describeMember(key, (object as Record<string, unknown>)[key]));
  }
  if (shown.length === 0) return '';
  const others = keys.length - shown.length;
  return ` (${shown.join(', ')}${others > 0 ? ` and ${formatCount(others)} more` : ''})`;
}

function describeMember(key: string, value: unknown): string {
  const isShown =
    typeof value === 'boolean' || (typeof value === 'number' && classifyName(key) === 'ordinary');
  return isShown ? `${key} ${value}` : key;
}
