/* A message or result is a string, or a list of parts. */
import { formatBytes } from '../common/units.ts';
import { isObject, type JsonObject } from '../input/json.ts';
import type { Withheld } from '../model/evidence.ts';

const IMAGE = /^(?:input_)?image(?:_url)?$/;

/** A part without text, such as an image, is empty. */
export function textsOf(content: unknown): string[] {
  if (!Array.isArray(content)) return typeof content === 'string' ? [content] : [];
  return content.map((part) => stringOf(isObject(part) ? part.text : part) ?? '');
}

export function textOf(content: unknown): string {
  return typeof content === 'string' ? content : textsOf(content).filter(Boolean).join('\n');
}

export function isParts(content: unknown): boolean {
  return (
    Array.isArray(content) && content.every((part) => isObject(part) && ('text' in part || isMedia(part)))
  );
}

/** Images and documents cannot be masked, so only their size is kept. */
export function mediaOf(content: unknown): Withheld[] {
  return (Array.isArray(content) ? content : []).filter(isMedia).map(({ type, source, data }) => {
    const base64 = isObject(source) ? source.data : data;
    const size = typeof base64 === 'string' ? `, about ${formatBytes(Math.round(base64.length * 0.75))}` : '';
    return type === 'document'
      ? { type: 'withheld', title: 'Document', kind: 'other', shape: `document${size}` }
      : { type: 'withheld', title: 'Image', kind: 'screenshot', shape: `image${size}` };
  });
}

export function stringOf(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

export function numberOf(value: unknown): number | undefined {
  return typeof value === 'number' && Number.isFinite(value) ? value : undefined;
}

export function objectsIn(list: unknown): JsonObject[] {
  return Array.isArray(list) ? list.filter(isObject) : [];
}

function isMedia(part: unknown): boolean {
  return (
    isObject(part) && typeof part.type === 'string' && (part.type === 'document' || IMAGE.test(part.type))
  );
}
