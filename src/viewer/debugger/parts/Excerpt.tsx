import type { JSX } from 'preact';
import { Text } from '../../../components/Text.tsx';

const CHARACTERS_BEFORE = 140;
const CHARACTERS_AFTER = 260;

interface Props {
  text: string;
  /** What to mark, as offsets in order. */
  ranges: readonly [number, number][];
  /** The offset to keep in sight where nothing is marked. */
  around?: number;
}

export function Excerpt({ text, ranges, around = 0 }: Props): JSX.Element {
  const [firstStart, firstEnd] = ranges[0] ?? [around, around];
  const start = Math.max(0, firstStart - CHARACTERS_BEFORE);
  const end = firstEnd + CHARACTERS_AFTER;
  const cuts = [start, ...ranges.filter(([, to]) => to <= end).flat()];
  const parts = cuts.map((from, index) => (
    <Text of={text.slice(from, cuts[index + 1] ?? end).replace(/\s+/g, ' ')} />
  ));
  return (
    <p class="quote">
      {start > 0 && '…'}
      {parts.map((part, index) => (index % 2 ? <mark>{part}</mark> : part))}
      {end < text.length && '…'}
    </p>
  );
}
