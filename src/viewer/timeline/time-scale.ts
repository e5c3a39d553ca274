import { scaleLinear, type ScaleLinear } from 'd3-scale';
import { sum } from '../../common/collections.ts';
import type { Step } from '../../model/report.ts';
import { formatDuration } from '../../common/units.ts';
import { lazyModel } from '../run-model.ts';

/** A pause in which nothing runs is squeezed once it is this long, and a good part of all the work. */
const SHORTEST_IDLE_MS = 10_000;
const IDLE_SHARE_OF_WORK = 0.2;
const SQUEEZED_SHARE = 0.04;
const [SECOND, MINUTE, HOUR] = [1000, 60_000, 3_600_000];
const CLOCK_SPACINGS = [
  ...[10, 15, 30].map((seconds) => seconds * SECOND),
  ...[1, 2, 5, 10, 15, 30].map((minutes) => minutes * MINUTE),
];

/** Places a run's times on an axis from 0 to 1, with long idle stretches squeezed. */
export class TimeScale {
  readonly #toAxis: ScaleLinear<number, number>;
  readonly #length: number;

  constructor(
    private readonly times: number[],
    axis: number[],
    /** Where each squeezed stretch lies on the axis, in its own units, and how long it really was. */
    private readonly squeezed: { from: number; to: number; duration: number }[],
  ) {
    this.#toAxis = scaleLinear(times, axis).clamp(true);
    this.#length = axis.at(-1)!;
  }

  get start(): number {
    return this.times[0]!;
  }

  positionOf(time: number): number {
    return this.#toAxis(time) / this.#length;
  }

  timeAt(position: number): number {
    return this.#toAxis.invert(position * this.#length);
  }

  idleBetween(from: number, to: number): { from: number; to: number; duration: number }[] {
    return this.squeezed
      .map((idle) => ({ ...idle, from: idle.from / this.#length, to: idle.to / this.#length }))
      .filter((idle) => idle.to > from && idle.from < to);
  }

  /** Labelled with the time since the first step. */
  ticksBetween(from: number, to: number, count: number): { position: number; label: string }[] {
    const values = roundTimes(from * this.#length, to * this.#length, count);
    const spacing = (values[1] ?? Infinity) - (values[0] ?? 0);
    return values
      .filter((value) => !this.squeezed.some((idle) => idle.from < value && value < idle.to))
      .map((value) => ({
        position: value / this.#length,
        label: formatOffset(this.#toAxis.invert(value) - this.start, spacing),
      }));
  }
}

/** Undefined unless the steps have at least two different times. */
export const timeScaleOf = lazyModel(({ steps }): TimeScale | undefined => {
  const busy = busyStretches(steps);
  const [first, last] = [busy[0], busy.at(-1)];
  if (!first || !last || first.from === last.to) return undefined;

  const work = sum(busy.map(({ from, to }) => to - from));
  const longest = Math.max(SHORTEST_IDLE_MS, work * IDLE_SHARE_OF_WORK);
  const width = Math.max(1, work * SQUEEZED_SHARE);
  const times = [first.from];
  const axis = [0];
  const squeezed = [];
  const extend = (time: number, length = time - times.at(-1)!): number => {
    times.push(time);
    axis.push(axis.at(-1)! + length);
    return axis.at(-1)!;
  };
  for (let index = 1; index < busy.length; index++) {
    const [from, to] = [busy[index - 1]!.to, busy[index]!.from];
    if (to - from > longest)
      squeezed.push({ from: extend(from), to: extend(to, width), duration: to - from });
  }
  extend(last.to);
  return new TimeScale(times, axis, squeezed);
});

function busyStretches(steps: readonly Step[]): { from: number; to: number }[] {
  const stretches: { from: number; to: number }[] = [];
  for (const { start, duration = 0 } of steps
    .filter((step) => step.start !== undefined)
    .sort((a, b) => a.start! - b.start!)) {
    const previous = stretches.at(-1);
    const to = start! + Math.max(0, duration);
    if (previous && start! <= previous.to) previous.to = Math.max(previous.to, to);
    else stretches.push({ from: start!, to });
  }
  return stretches;
}

/** Round on a clock: a decimal spacing of 20,000 seconds would read "5 h 33 min". */
function roundTimes(from: number, to: number, count: number): number[] {
  const decimal = (unit: number, ticks: number): number[] =>
    scaleLinear([from / unit, to / unit], [0, 1])
      .ticks(ticks)
      .map((value) => value * unit);
  const wanted = (to - from) / count;
  if (wanted < 5 * SECOND) return decimal(1, count);
  if (wanted > HOUR) return decimal(HOUR, count);
  const spacing = CLOCK_SPACINGS.find((each) => each >= wanted) ?? HOUR;
  const first = Math.ceil(from / spacing);
  return Array.from(
    { length: Math.floor(to / spacing) - first + 1 },
    (_, index) => (first + index) * spacing,
  );
}

/** With as many decimals as it takes to tell neighbouring ticks apart. */
function formatOffset(milliseconds: number, spacing: number): string {
  const resolution = milliseconds < MINUTE ? 100 : milliseconds < HOUR ? SECOND : MINUTE;
  if (milliseconds < 1000 || spacing >= resolution)
    return formatDuration(Math.round(milliseconds * 10) / 10)
      .replace('.0 s', ' s')
      .replace(/ 0 (?:s|min)$/, '');
  const decimals = Math.max(0, Math.min(4, Math.ceil(3 - Math.log10(spacing))));
  const seconds = (milliseconds / SECOND).toFixed(decimals);
  return milliseconds < MINUTE ? `${seconds} s` : asClock(seconds);
}

/** "3725.5" is "1:02:05.5". */
function asClock(seconds: string): string {
  return seconds.replace(/^\d+/, (digits) => {
    const whole = Number(digits);
    const parts = [Math.floor(whole / 60) % 60, whole % 60].map((part) => String(part).padStart(2, '0'));
    return [Math.floor(whole / 3600), ...parts].join(':');
  });
}
