/* An agent's run as a story, the same for the viewer, the plain page and the Markdown. */
import type { Level } from '../../model/finding.ts';
import type { Observation, Run } from '../../model/report.ts';
import { isAboutEnding } from '../shown-outcome.ts';
import { stepIdsOf, StepTree } from '../tree.ts';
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
  /** Where it stands in the margin: at its step, or at the claim that the step belies. */
  moment: number;
  /** Every moment that shows it, its own step first. */
  evidence: number[];
}

/** They are about the run as a whole, or say only what its lines do. */
const UNPLACED = new Set(['time', 'tokens', 'compaction', 'repeated-failure']);

/** A limit or an error of the provider has a line of its own, which a note beside it would only repeat. */
export function isWorthNoting({ moments }: Story, { observation, moment }: PlacedFinding): boolean {
  return !isAboutEnding(observation) || moments[moment]!.activity !== 'event';
}

export function tellStory(run: Run, tree = new StepTree(run.steps)): Story {
  const diagnosed = tree.indexOf(run.diagnosis?.stepId);
  const observations = run.observations?.filter(({ code }) => !UNPLACED.has(code)) ?? [];

  const { moments, momentOf } = momentsOf(tree, diagnosed, new Set(observations.flatMap(stepIdsOf)));
  const findings = observations.flatMap((observation): PlacedFinding[] => {
    const evidence = stepIdsOf(observation).flatMap((id) => momentOf[tree.indexOf(id)] ?? []);
    const claim = observation.code === 'false-success' ? Math.max(...evidence) : undefined;
    const level = observation.level ?? 'note';
    return evidence.length > 0 ? [{ observation, level, moment: claim ?? evidence[0]!, evidence }] : [];
  });
  return { moments, momentOf, passages: passagesOf(moments), findings, diagnosed: momentOf[diagnosed] ?? -1 };
}
