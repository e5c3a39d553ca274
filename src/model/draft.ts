import type { FileChange } from './call.ts';
import type { ContentKind } from './evidence.ts';
import type { Hit } from './finding.ts';
import type { Diagnosis, ReportData, Run, Source, Step } from './report.ts';
import type { AgentLog } from './session.ts';
import type { EditSignals, Signals } from './signals.ts';
import type { Instructions } from './snapshot.ts';

/** Takes note of text that stays out of a report. A string counts, and so does each string in a JSON value. */
export interface WithheldTexts {
  /** Grows with what it is given. */
  readonly size: number;
  withhold(kind: ContentKind, value: unknown): void;
}

export interface DraftStep extends Step {
  signals?: Signals;
}

/** A run as a format hands it over: unmasked, uncut, and with its steps in the order they began. */
export interface DraftRun extends Omit<Run, 'diagnosis'> {
  diagnosis?: Omit<Diagnosis, 'headline'>;
  steps: DraftStep[];
  /** They become its observations once it is masked. */
  hits?: Hit[];
  /** The texts that a message or name must not quote. Absent in a stored run, whose quotes are masked already. */
  withheld?: readonly WithheldTexts[];
  /** Kept only until the run is joined to a project's instructions. */
  log?: AgentLog;
  /** It has no task of its own, so the loader names it after its file or folder. */
  isUnnamed?: true;
  /** Another conversation below this folder is the same run, as the agent itself logged it. */
  trialFolder?: string;
  /** By the final diff, where the harness records one. Empty if nothing was changed. */
  handedIn?: (FileChange & { signals: EditSignals })[];
}

export interface DraftReport extends Pick<ReportData, 'baseline' | 'untracedPasses' | 'history'> {
  sources: Source[];
  /** Newest first. */
  runs: DraftRun[];
  instructions?: Instructions;
}
