import { expect, test } from 'vitest';
import { timeScaleOf } from '../../src/viewer/timeline/time-scale.ts';

test.each([
  [1.2, ['0 ms', '200 ms', '400 ms', '600 ms', '800 ms', '1 s', '1.2 s']],
  [100, ['0 ms', '30 s', '1 min', '1 min 30 s']],
  [2000, ['0 ms', '10 min', '20 min', '30 min']],
  [12_000, ['0 ms', '1 h', '2 h', '3 h']],
  [100_000, ['0 ms', '5 h', '10 h', '15 h', '20 h', '25 h']],
])('the axis of %d seconds is marked at times that are round on a clock', (seconds, labels) => {
  const scale = timeScaleOf({ steps: [{ start: 5, duration: seconds * 1000 }] });
  expect(scale.ticksBetween(0, 1, 4.5).map(({ label }) => label)).toEqual(labels);
});

test.each([
  [50_300, 50_400, ['13:58:30', '13:59:00', '13:59:30', '14:00:00']],
  [119.7, 120.3, ['0:01:59.8', '0:02:00.0', '0:02:00.2']],
])('zoomed to %d to %d seconds, it reads like a clock', (from, to, labels) => {
  const scale = timeScaleOf({ steps: [{ start: 5, duration: 100_000_000 }] });
  expect(scale.ticksBetween(from / 1e5, to / 1e5, 4).map(({ label }) => label)).toEqual(labels);
});
