import type { Stop } from '../../../model/report.ts';
import type { RunModel } from '../../run-model.ts';
import { replayOf, frameAtEvent } from '../../frames.ts';

export interface CountedStop extends Stop {
  count: number;
}

/** How work at a position ended, the latest first. Equal stops in a row count as one. */
export function stopsAt({ run }: RunModel, frame: number): CountedStop[] {
  const counted: CountedStop[] = [];
  for (const stop of run.stops.filter(({ event }) => frameAtEvent(run, event) === frame).reverse()) {
    const later = counted.at(-1);
    if (later && areEqual(later, stop)) later.count++;
    else counted.push({ ...stop, count: 1 });
  }
  return counted;
}

/** A run that was cut off records no stop, and an earlier stop there must not pass for its end. */
export function isCutOffAt(model: RunModel, frame: number): boolean {
  const { steps, diagnosed } = model;
  return steps[diagnosed]?.status === 'unfinished' && replayOf(model).frameOf(diagnosed) === frame;
}

function areEqual(a: Stop, b: Stop): boolean {
  return (['status', 'state', 'node', 'code', 'message'] as const).every((field) => a[field] === b[field]);
}
