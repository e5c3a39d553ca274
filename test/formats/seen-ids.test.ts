import { expect, test } from 'vitest';
import { SeenIds } from '../../src/formats/seen-ids.ts';

test('of many ids that differ in a character, each is new once and known afterwards', () => {
  const ids = Array.from({ length: 200_000 }, (_, index) =>
    index % 2 ? `00000000-0000-4000-8000-${String(index).padStart(12, '0')}` : String(index),
  ).concat('', '\0', '\0\0', '__proto__');
  const seen = new SeenIds();
  const takenForAnother = ids.filter((id) => {
    const isKnown = seen.has(id);
    seen.add(id);
    return isKnown;
  });
  expect(takenForAnother).toEqual([]);
  expect(ids.filter((id) => !seen.has(id))).toEqual([]);
});
