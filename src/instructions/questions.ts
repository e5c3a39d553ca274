// What the library's `readInstructions` takes and gives.
import type { Run } from '../model/report.ts';
import type { Context } from '../model/snapshot.ts';
import type {
  EffectiveAnswer,
  GraphAnswer,
  PathFilter,
  SearchAnswer,
  SourceAnswer,
  TraceAnswer,
} from './queries/answers.ts';
import type { SessionSummary } from './session/summary.ts';

export interface InstructionsOptions {
  /** The project's root; by default the current folder. */
  root?: string;
  /** Where user-level files lie. Without it, none is read, and none above the root. */
  home?: string;
  /** Texts to mask besides secrets. */
  redact?: string[];
  /** A coding agent's run, from a report read with this project as its `instructions`. Answers then tell what it got. */
  run?: Run;
}

export interface Question extends Partial<Context> {
  /** Which paths a trace or a search lists; by default all. */
  paths?: PathFilter;
}

/** Where no agent is named: the first agent's answer, and in `agents` that of each agent in use. */
export type Answered<Answer> = Answer & { agents?: Answer[]; session?: SessionSummary };

/** Each throws an `InputError` for a question that is at fault. */
export interface InstructionDebugger {
  graph(question?: Question): Answered<GraphAnswer>;
  effective(question?: Question): Answered<EffectiveAnswer>;
  /** `subject` is a path, `path:line` or a span id. */
  trace(subject: string, question?: Question): Answered<TraceAnswer>;
  search(phrase: string, question?: Question): Answered<SearchAnswer>;
  source(path: string, question?: Question): Answered<SourceAnswer>;
}
