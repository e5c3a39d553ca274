// What a change to a repository does to what each agent gets. Paths are those of a snapshot.
import type { AgentName, Diagnostic } from './snapshot.ts';

export interface InstructionDiff {
  before: Revision;
  after: Revision;
  /** Every agent that was compared, whether or not anything changes for it. */
  agents: AgentName[];
  /** Losses first. A file comes twice where it changes in two ways, for different agents or folders. */
  files: LoadChange[];
  totals: TokenTotal[];
  findings: { added: Diagnostic[]; resolved: Diagnostic[] };
}

/** Empty for the working tree. */
export interface Revision {
  ref?: string;
  commit?: string;
}

export interface LoadChange {
  path: string;
  renamedFrom?: string;
  /** `cut` loses text to a budget, and `rescoped` is sent at another time, or another number of times. */
  change: 'stops' | 'cut' | 'starts' | 'rescoped' | 'edited' | 'renamed';
  audiences: Audience[];
  /** Those that are not blank, in the order of a text diff. */
  lines: LineChange[];
}

/** Agents for which a file changes alike. */
export interface Audience {
  agents: AgentName[];
  /** Where they start. A folder that fares like the one above it is left out. */
  workdirs: string[];
  /** When it is sent, such as "Sent once a file under api/ is read". Absent on the side where it is not. */
  before?: string;
  after?: string;
  /** Why it starts, stops or is cut, where the file's own presence is not the reason. */
  reason?: string;
  fix?: string;
  tokens: Tokens;
}

export interface LineChange {
  change: 'starts' | 'stops' | 'cut';
  /** In the old file for a line that stops, and in the new one otherwise. */
  line: number;
  /** Absent for a private file. */
  text?: string;
}

export interface Tokens {
  before: number;
  after: number;
}

/** All that is sent, with the target or command if one was named. */
export interface TokenTotal {
  agents: AgentName[];
  workdir: string;
  tokens: Tokens;
  /** The folders below it where the total changes by as much. */
  alsoIn: string[];
}
