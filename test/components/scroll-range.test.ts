import { expect, test } from 'vitest';
import { scrollRange } from '../../src/viewer/shared/scroll-range.ts';

test.each([0, 600, 2_800_000])('rows of %i pixels scroll as they are', (height) => {
  expect(scrollRange(height, 600)).toEqual({ contentHeight: height, speed: 1 });
});

test('a million rows fit an element that Firefox can draw, and its end shows the last', () => {
  const { contentHeight, speed } = scrollRange(28_000_000, 600);
  expect(contentHeight).toBeLessThan(17_000_000);
  expect((contentHeight - 600) * speed + 600).toBeCloseTo(28_000_000);
});
