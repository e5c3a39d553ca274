/* An agent's run as a story, the same for the viewer, the plain page and the Markdown. */
import type { Level } from '../../model/finding.ts';
import type { Observation, Run } from '../../model/report.ts';
import { StepTree } from '../tree.ts';
import { momentsOf, type Moments } from './moments.ts';
import { passagesOf, type Passage } from './passages.ts';

/** Its numbers are positions among `moments`. */
export interface Story extends Moments {
  passages: Passage[];
  /** The most serious first. */
  findings: PlacedFinding[];
  /** -1 when the run has no diagnosed step. */
  diagnosed: number;
}

export interface PlacedFinding {
  observation: Observation;
  level: Level;
  moment: number;
  /** Every moment that shows it. */
  evidence: number[];
}

/** They are about the run as a whole, and belong to no place in it. */
const UNPLACED = new Set(['time', 'tokens', 'compaction']);

export function tellStory(run: Run, tree = new StepTree(run.steps)): Story {
  const diagnosed = tree.indexOf(run.diagnosis?.stepId);
  const { moments, momentOf } = momentsOf(tree, diagnosed);
  const findings = (run.observations ?? []).flatMap((observation): PlacedFinding[] => {
    const { code, level = 'note', stepId, related = [] } = observation;
    if (UNPLACED.has(code)) return [];
    const evidence = [stepId, ...related].flatMap((id) => momentOf[tree.indexOf(id)] ?? []);
    return evidence.length > 0 ? [{ observation, level, moment: evidence[0]!, evidence }] : [];
  });
  return { moments, momentOf, passages: passagesOf(moments), findings, diagnosed: momentOf[diagnosed] ?? -1 };
}
