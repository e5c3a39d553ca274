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

/** What a report keeps of that log. Its paths are those of the snapshot. */
export interface RunSession {
  agent: AgentName;
  workdir: string;
  /** In the order logged, subagents included. Empty means "not recorded". */
  loads: ObservedLoad[];
  disagreements: Disagreement[];
  /** Each is an `ignored-instruction` finding too. */
  breaches?: Breach[];
  /** The project lacks what the log loaded and most of what it read, so it may be another one. */
  seemsElsewhere?: boolean;
}

/** Steps that did what a line of an instruction file forbids. */
export interface Breach {
  path: string;
  line: number;
  /** The command or path, as the rule writes it. Absent for a private file. */
  forbids?: string;
  did: 'ran' | 'edited' | 'deleted' | 'read';
  /** All but the first say why the rule had not reached the model. */
  reach: 'in force' | 'not loaded' | 'cut' | 'written later';
  /** The first of `count` steps. */
  stepIds: string[];
  count: number;
}

export interface ObservedLoad {
  stepId: string;
  when: 'start' | 'later';
  /** Absent for logged text that matches no file. */
  path?: string;
  /** The logged text against the file as it is now. `cut` is its beginning alone. */
  status: 'same' | 'cut' | 'changed' | 'not examined';
  /** Of a changed file: the first line of each span that the logged text lacks. */
  spansNotSent?: number[];
  /** The log holds the text, and no path. */
  matchedByContent?: boolean;
}

export interface Disagreement {
  /** `not loaded` was predicted and is not in the log; `not predicted` is the reverse. */
  kind: 'not loaded' | 'not predicted' | 'changed';
  path: string;
  /** The load, or the read that should have caused one. */
  stepId: string;
}

/** A file that the log shows the root agent loading. */
export interface LoadedFile {
  path: string;
  when: 'start' | 'later';
}
