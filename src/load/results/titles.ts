import { groupBy } from '../../common/collections.ts';
import type { DraftReport, DraftRun } from '../../model/draft.ts';

const MOST_PARTS = 8;

/** A run is named after its test, and after its suite too where another suite has a test of that name. */
export function withDistinctTitles(draft: DraftReport): DraftReport {
  const keys = new Set([
    ...draft.runs.flatMap((run) => testKeyOf(run) ?? []),
    ...(draft.untracedPasses ?? []).map(({ key }) => key),
  ]);
  const namesakes = groupBy([...keys].flatMap(namesIn), (name) => name);
  const runs = draft.runs.map((run) => {
    const key = testKeyOf(run);
    return key !== undefined && (namesakes.get(run.title)?.length ?? 0) > 1 ? { ...run, title: key } : run;
  });
  return { ...draft, runs };
}

/** An eval's attempts are told apart by their variants. A case that ended on an error has no verdict. */
function testKeyOf({ test, trial, id, key }: DraftRun): string | undefined {
  return trial ? undefined : (test?.key ?? (id.startsWith('test:') ? key : undefined));
}

/** A key does not show where its suite ends and its name begins. */
function namesIn(key: string): string[] {
  const parts = key.split(' > ').slice(-MOST_PARTS);
  return parts.map((_, index) => parts.slice(index).join(' > '));
}
