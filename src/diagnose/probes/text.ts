import { hash } from 'node:crypto';
import type { Digest } from '../../model/signals.ts';

const OUTPUT_END = 2000;
/** What differs between two runs of one command: durations, times of day and addresses. */
const VOLATILE = /\b(?:0x[\da-f]+|\d+(?:[.:]\d+)+(?: ?m?s\b)?|\d+ ?m?s\b)|(?<=Chunk ID: )\w+/g;

export function digestOf(text: string): Digest {
  return parseInt(hash('sha1', text).slice(0, 12), 16) as Digest;
}

/** Of a file's name, without its folder. */
export function nameDigestOf(path: string): Digest {
  return digestOf(path.slice(path.lastIndexOf('/') + 1));
}

export function outputDigestOf(output: string): Digest {
  // Cut again afterwards, since a longer duration shifts the first cut.
  const steady = endsOf(output, 1.5 * OUTPUT_END).replace(VOLATILE, '');
  return digestOf(endsOf(steady, OUTPUT_END));
}

export function endsOf(text: string, length: number): string {
  return text.length <= 2 * length ? text : `${text.slice(0, length)}\n${text.slice(-length)}`;
}

/** Matches any of the patterns, which stand one to a line. */
export function anyOf(lines: TemplateStringsArray): RegExp {
  return new RegExp(lines.raw[0]!.trim().replace(/\n\s*/g, '|'));
}
