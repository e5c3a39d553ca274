// A coding agent's run, joined to the instruction files of its project.
import type { AgentName } from './snapshot.ts';

/** What an agent's log says about instructions. It holds raw paths and text, so it never enters a report. */
export interface AgentLog {
  agent: AgentName;
  /** Absolute, on the machine that recorded it. */
  cwd?: string;
  /** In the order logged. Empty means "not recorded", never "nothing was loaded". */
  loads: LoggedLoad[];
}

export type LoggedLoad = {
  /** The step of type `instructions` that shows this load. Its place in the tree tells whose load it is. */
  stepId: string;
  when: 'start' | 'later';
} & (
  | { path: string; /** As the model got it. */ text?: string }
  /** Codex logs the files' text joined end to end, and no paths. */
  | { joinedText: string }
);
