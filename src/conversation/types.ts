/* What an adapter can say. Nothing here takes a step, a key or a sentence, so an adapter cannot publish content. */
import type { Ending, Lack, Location, Usage } from '../model/report.ts';
import type { AgentName } from '../model/snapshot.ts';
import type { Checks, Trial } from '../model/trial.ts';
import type { Edit } from './edits.ts';

/** Where and when a record was written. */
export interface At {
  source: Location;
  time?: number;
}

/** What a call does, whatever its tool is called. */
export type Action =
  | { does: 'run'; command: string; workdir?: string; dialect?: 'powershell'; script?: string }
  | { does: 'read'; paths: string[] }
  | { does: 'search'; folder?: string }
  | { does: 'edit'; edits: Edit[]; workdir?: string }
  | { does: 'delegate'; task?: string; agent?: string }
  /** Asks after a call that is still running, which its result then belongs to. */
  | { does: 'poll'; handle: string }
  /** Hands in the work, and ends the turn if it succeeds. */
  | { does: 'answer' }
  | { does: 'other'; skill?: string; isPlanning?: true };

export interface Result {
  /** Absent where the log does not tell. The exit code, or else the output, then decides. */
  status?: 'ok' | 'failed' | 'refused' | 'interrupted' | 'running';
  /** Text, a list of parts, or any JSON. */
  output?: unknown;
  exitCode?: number;
  /** What later records call the work that goes on after this result. */
  handle?: string;
  /** The tool ran at the provider, within the response. */
  isHosted?: boolean;
  /** A poll went wrong by itself, and tells nothing of what it asked after. */
  isPollError?: boolean;
  /** The files that it read or changed, where only the result tells. */
  reads?: string[];
  edits?: Edit[];
  /** Who refused it, and by which rule. */
  grounds?: Words;
}

/** Labels with values of one word, such as a mode. Any other value is dropped. */
export type Words = Record<string, unknown>;

/** Why a response ended. `more` is for calls to follow, and `partial` is one that was not written to its end. */
export type Stop = 'done' | 'more' | 'partial' | 'tokens' | 'context' | 'refusal' | 'filtered';

export interface Response {
  /** The same id again is the same response, and its largest count of tokens holds. */
  id?: string;
  model?: string;
  usage?: Usage;
  /** Its tokens are counted in the log that it was copied from. */
  isCopy?: boolean;
  stop?: Stop;
}

export type TurnEnd = { duration?: number } & (
  | { how: 'answered' | 'interrupted' | 'unanswered' | 'refusal' | 'filtered' | 'forfeit' }
  | { how: 'limit'; limit?: Ending['limit'] }
  /** `error` is the provider's, and `crash` that of the agent or its harness. */
  | { how: 'error' | 'crash'; message?: string; code?: string; httpStatus?: number }
);

export type Notice =
  | { what: 'compaction'; before?: number; after?: number; duration?: number }
  /** A failed request to the model, which the agent tries again. */
  | { what: 'retry'; httpStatus?: number; attempt?: number }
  /** The harness wanted a call, and the response held none that it could read. */
  | { what: 'no-call' }
  /** The user took the last turns back. */
  | { what: 'rollback'; turns: number };

/** A log names the files that were loaded, or holds only their text, joined end to end. */
export type InstructionLoad = { when: 'start' | 'later' } & (
  { files: { path: string; text?: string; isPersonal?: boolean }[] } | { joinedText: string }
);

/** A harness's verdict. */
export interface Grade {
  /** Absent for a score that is no plain pass or fail, and for a run that was not graded. */
  passed?: boolean;
  /** A value that is neither a number nor one word is dropped. */
  scores?: { name?: string; value: unknown }[];
  /** How many ran, and the names of those that failed. */
  checks?: { total: number; failed: string[] };
  targets?: Checks['targets'];
}

/** Who a thread is. */
export interface Identity {
  producer: string;
  /** Private. Threads that share it are copies of one another, and the longest is kept. */
  id?: string;
  /** Private. The session that it belongs to, if that is not its own id, as when a session goes on in a new file. */
  sessionId?: string;
  /** Of a subagent: the session that started it. */
  parentId?: string;
  /** The session whose turns it begins with a copy of. */
  forkOf?: string;
}

/** What is known of a thread as a whole. */
export interface About {
  version?: string;
  /** Whose rules for instruction files hold. */
  agent?: AgentName;
  cwd?: string;
  branch?: string;
  commit?: string;
  /** For responses that name none. */
  model?: string;
  /** The whole run's, where the log states it. Otherwise it is the sum of the responses. */
  usage?: Usage;
  /** Tokens were spent that the log does not count. */
  hasUncountedTokens?: boolean;
  cost?: number;
  duration?: number;
  settings?: Words;
  /** What this format cannot show. */
  lacks?: readonly Lack[];
  /** Makes it an attempt at an eval's task. `folder` holds the files of this attempt alone. */
  trial?: Omit<Trial, 'scores'> & { folder?: string };
  grade?: Grade;
  /** Of a subagent: the call that started it. */
  callId?: string;
  /** Of a request that the agent made for itself, such as a warm-up. */
  purpose?: string;
  /** It has turned out to be a part of another thread, or no conversation. */
  isNoRun?: boolean;
  /** The producer also logs sessions in which nothing was asked, and those are no runs. */
  mayBeIdle?: boolean;
  /** Each subagent's log has to be given by itself, so a missing one is no loss. */
  logsSubagentsApart?: boolean;
}
