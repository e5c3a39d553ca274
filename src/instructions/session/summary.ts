import { unique } from '../../common/collections.ts';
import { ROOT_AGENT, type History } from './history.ts';
import { describeBasis, describeDisagreement, SEEMS_ELSEWHERE, UNNAMED_TEXT } from './wording.ts';

/** What a query's answer cannot say file by file. */
export interface SessionSummary {
  id: string;
  title: string;
  /** Whether the answer is observed or predicted, and from which version. */
  basis: string;
  /** Loads that are not in the snapshot, then each disagreement. */
  notes: string[];
}

export function summarizeSession(history: History): SessionSummary {
  const { id, title, session } = history.run;
  const unexamined = history
    .of(ROOT_AGENT)
    .arrivals.filter(({ path }) => path === undefined || !history.forecast.fileAt(path))
    .map(({ path = UNNAMED_TEXT }) => `${path}: loaded, not examined.`);
  const notes = [
    ...(session.seemsElsewhere ? [SEEMS_ELSEWHERE] : []),
    ...unique(unexamined),
    ...session.disagreements.map(describeDisagreement),
  ];
  return { id, title, basis: describeBasis(history), notes };
}
