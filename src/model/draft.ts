import type { Diagnosis, ReportData, Run, Source } from './report.ts';
import type { AgentLog } from './session.ts';
import type { Instructions } from './snapshot.ts';

/** A run as a format hands it over: unmasked, uncut, and with its steps in the order they began. */
export interface DraftRun extends Omit<Run, 'diagnosis'> {
  diagnosis?: Omit<Diagnosis, 'headline'>;
  /** Prompts and typed text. They never enter the report; quotes of them in messages are masked. */
  prompts?: string[];
  /** Kept only until the run is joined to a project's instructions. */
  log?: AgentLog;
}

export interface DraftReport extends Pick<ReportData, 'baseline' | 'untracedPasses'> {
  sources: Source[];
  /** Newest first. */
  runs: DraftRun[];
  instructions?: Instructions;
}
