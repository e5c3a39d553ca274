import { append, countLeading } from '../../common/collections.ts';
import { describeLocation } from '../../output/wording/report.ts';
import { lazyModel } from '../run-model.ts';

/** A loss in one of the run's files. */
export interface Gap {
  path: string;
  /** Absent for a loss that has no one place. */
  line?: number;
  description: string;
}

/** By the index of the step that follows them. The index past the last is the end. */
export type Gaps = Map<number, Gap[]>;

/** A step with no end is drawn as unfinished, so it needs no gap too. */
const SHOWN_ON_A_STEP = 'missing-end';

/** Puts each loss in the run's files before the first step read from that line or a later one. */
export const gapsOf = lazyModel(({ run, report: { runs, sources } }): Gaps => {
  const gaps: Gaps = new Map();
  const own = new Set(run.sources);
  for (const { path, problems } of sources) {
    const losses = problems.filter(({ code }) => code !== SHOWN_ON_A_STEP);
    if (losses.length === 0 || !own.has(path)) continue;
    const lineOf = (index: number): number => run.steps[index]!.source!.line;
    const inFileOrder = [...run.steps.keys()]
      .filter((index) => run.steps[index]!.source?.path === path)
      .sort((a, b) => lineOf(a) - lineOf(b));
    // One JSON document can hold a whole eval, and then a line does not tell whose loss it is.
    const isOneLine = new Set(inFileOrder.map(lineOf)).size === 1;
    if (isOneLine && runs.some((other) => other.id !== run.id && other.sources.includes(path))) {
      const description = `${path} has a loss, which may be in this run or another. See Completeness.`;
      append(gaps, run.steps.length, { path, description });
      continue;
    }
    for (const { message, line } of losses) {
      const before = countLeading(
        inFileOrder.length,
        (position) => lineOf(inFileOrder[position]!) < (line ?? Infinity),
      );
      const index = inFileOrder[before] ?? run.steps.length;
      append(gaps, index, { path, line, description: `${describeLocation({ path, line })}: ${message}` });
    }
  }
  return gaps;
});
