/** Firefox collapses an element taller than 17.8 million pixels, and positions grow coarse well before that. */
const TALLEST = 8_000_000;

export interface ScrollRange {
  /** The height to give the element that holds the rows. */
  contentHeight: number;
  /** Pixels of rows that pass for each pixel scrolled. */
  speed: number;
}

export function scrollRange(rowsHeight: number, viewHeight: number): ScrollRange {
  if (rowsHeight <= TALLEST) return { contentHeight: rowsHeight, speed: 1 };
  return { contentHeight: TALLEST, speed: (rowsHeight - viewHeight) / (TALLEST - viewHeight) };
}
