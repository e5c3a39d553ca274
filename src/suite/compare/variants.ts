import { groupBy } from '../../common/collections.ts';
import type { Run } from '../../model/report.ts';
import { withoutMarkerNumbers } from '../../report/markers.ts';
import { attemptsOf, firstResponseOf, type Attempted } from '../summary/attempts.ts';
import { stableText } from './stable-text.ts';

interface Tried {
  run: Run;
  variant: string;
}

/**
 * Only runs with equal labels pair: those of one variant, or of a model and its successor, where a task lost one
 * variant and gained one.
 */
export function variantLabels(good: Attempted, bad: Attempted): Map<Run, string> {
  const labels = new Map<Run, string>();
  const earlier = triedByTask(good);
  for (const [task, after] of triedByTask(bad)) {
    const before = earlier.get(task);
    if (!before) continue;
    const [then, now] = [variantsOf(before), variantsOf(after)];
    if (then.size === 1 && now.size === 1) continue;
    const all = [...before, ...after];
    const shared = new Set([...then].filter((variant) => now.has(variant)));
    const isSuccession = then.size === shared.size + 1 && now.size === shared.size + 1;
    // A variant that is named after a job or a folder may have another name every night.
    const standIn = all.every(({ run }) => modelOf(run)) ? modelOf : placeOf;
    for (const { run, variant } of all)
      if (shared.has(variant)) labels.set(run, variant);
      else if (!isSuccession) labels.set(run, standIn(run));
  }
  return labels;
}

function triedByTask(report: Attempted): Map<string, Tried[]> {
  return groupBy(
    attemptsOf(report).flatMap(({ run, variant }) =>
      run ? { run, variant: withoutMarkerNumbers(variant) } : [],
    ),
    ({ run }) => withoutMarkerNumbers(run.test?.key ?? run.key),
  );
}

function variantsOf(tried: readonly Tried[]): Set<string> {
  return new Set(tried.map(({ variant }) => variant));
}

function modelOf(run: Run): string {
  return withoutMarkerNumbers(run.trial?.variant ?? firstResponseOf(run)?.model ?? '');
}

/** A run that failed at its first request names no model. */
function placeOf({ sources }: Run): string {
  return sources.map(stableText).sort().join('\n');
}
