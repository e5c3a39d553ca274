import { isObject } from '../../input/json.ts';
import type { Withheld } from '../../model/evidence.ts';
import { formatBytes } from '../../common/units.ts';
import type { Block } from './records.ts';

export function blocksOf(content: string | Block[]): Block[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : content;
}

/** The text of a message or result, which is a string or a list of blocks. */
export function textOf(content: unknown): string {
  if (!Array.isArray(content)) return typeof content === 'string' ? content : '';
  let text: string | undefined;
  for (const block of content)
    if (isObject(block) && typeof block.text === 'string')
      text = text === undefined ? block.text : `${text}\n${block.text}`;
  return text ?? '';
}

/** Images and documents cannot be masked, so only their size is kept. */
export function mediaOf(content: unknown): Withheld[] {
  if (!Array.isArray(content)) return [];
  return content.flatMap((block): Withheld | [] => {
    if (!isObject(block) || (block.type !== 'image' && block.type !== 'document')) return [];
    const base64 = isObject(block.source) ? block.source.data : undefined;
    const size = typeof base64 === 'string' ? `, about ${formatBytes(Math.round(base64.length * 0.75))}` : '';
    return block.type === 'image'
      ? { type: 'withheld', title: 'Image', kind: 'screenshot', shape: `image${size}` }
      : { type: 'withheld', title: 'Document', kind: 'other', shape: `document${size}` };
  });
}

export function stringOf(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}
