import { lookOfMoment } from '../../output/wording/story.ts';
import type { Look } from '../../output/wording/report.ts';
import type { Activity, Moment } from '../../report/story/moments.ts';

const LANES = ['Talk', 'Explore', 'Edit', 'Run', 'Check'] as const;
export type Lane = (typeof LANES)[number];

/** A longer run shares each column among several moments. */
export const MOST_COLUMNS = 140;

const LANE_OF: Record<Activity, Lane> = {
  prompt: 'Talk',
  answer: 'Talk',
  event: 'Talk',
  explore: 'Explore',
  run: 'Run',
  delegate: 'Run',
  edit: 'Edit',
  check: 'Check',
};

/** Some columns of one lane. */
export interface Cell {
  from: number;
  to: number;
  look?: Look;
  /** It shows a failure, and yet its last check passed. */
  isMended?: boolean;
}

/** The lanes that have anything in them. In a shared column the worst look wins. */
export function cellsOf(moments: readonly Moment[], columnOf: (moment: number) => number): [Lane, Cell[]][] {
  const lanes = new Map<Lane, Cell[]>(LANES.map((lane) => [lane, []]));
  const add = (lane: Lane, column: number, look?: Look): void => {
    const cells = lanes.get(lane)!;
    const last = cells.at(-1);
    if (last?.from !== column) return void cells.push({ from: column, to: column + 1, look });
    if (rankOf(look) > rankOf(last.look)) last.look = look;
    if (look) last.isMended = look === 'ok' && rankOf(last.look) > 1;
  };
  moments.forEach((moment, position) => {
    const { activity, step } = moment;
    // A turn's status is that of its end, which has its own place.
    const look = activity === 'prompt' ? undefined : lookOfMoment(moment);
    if (activity === 'check' && step.edits?.length) add('Edit', columnOf(position));
    if (activity !== 'event' || look) add(LANE_OF[activity], columnOf(position), look);
  });
  return [...lanes]
    .filter(([, cells]) => cells.length > 0)
    .map(([lane, cells]) => [lane, moments.length > MOST_COLUMNS ? merged(cells) : cells]);
}

function rankOf(look: Look | undefined): number {
  return look === 'failed' ? 3 : look === 'ok' ? 1 : look ? 2 : 0;
}

function merged(cells: Cell[]): Cell[] {
  const stretches: Cell[] = [];
  for (const cell of cells) {
    const last = stretches.at(-1);
    if (last?.to === cell.from && last.look === cell.look && !last.isMended === !cell.isMended)
      last.to = cell.to;
    else stretches.push(cell);
  }
  return stretches;
}
