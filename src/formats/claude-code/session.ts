import type { Location, Step } from '../../model/report.ts';
import type { LoggedLoad } from '../../model/session.ts';
import type { Intake } from '../../redact/intake.ts';
import { SeenIds } from '../seen-ids.ts';
import { StepCopies } from '../step-copies.ts';
import type { ChainRecord } from './records.ts';
import { Thread } from './thread.ts';

/** A call of the tool that starts subagents. */
export interface Delegation {
  step: Step;
  toolUseId: string;
  prompt?: string;
  agentId?: string;
  /** Its result is the subagent's answer, and no receipt for work in the background. */
  isAnswered?: boolean;
}

/** A call that has no result yet. Its input is kept until then, to find what an error quotes of it. */
export interface OpenCall {
  step: Step;
  input: unknown;
  delegation?: Delegation;
}

/** One record's surroundings. */
export interface Place {
  session: Session;
  thread: Thread;
  source: Location;
  time: number | undefined;
  intake: Intake;
}

/** What has been read of one session, from all its files. */
export class Session {
  readonly main = new Thread();
  /** By agent id, or by a number for those that version 1 logged inline. */
  readonly subagents = new Map<string, Thread>();
  readonly openCalls = new Map<string, OpenCall>();
  /** Results for which no call was waiting. */
  readonly strayResults: Location[] = [];
  readonly delegations: Delegation[] = [];
  /** The call that last started or resumed each workflow, by the id of its run. */
  readonly workflows = new Map<string, Step>();
  readonly loads: LoggedLoad[] = [];
  readonly prompts = new Set<string>();
  readonly paths = new Set<string>();
  readonly copies = new StepCopies();
  readonly models = new Set<string>();
  /** Where the session began. Later records follow the shell's `cd`. */
  cwd?: string;
  /** As of the latest record. */
  branch?: string;
  version?: string;
  start?: number;
  end?: number;
  cachedTokens = 0;
  readonly #uuids = new SeenIds();
  readonly #subagentByUuid = new Map<string, Thread>();

  constructor(readonly hashedId: string) {}

  /** Undefined for a record that was read before, as from a copy of its file. */
  admit(record: ChainRecord, time: number | undefined): Thread | undefined {
    const { uuid } = record;
    if (uuid !== undefined && this.#uuids.has(uuid)) return undefined;
    const thread = this.#threadOf(record);
    if (uuid !== undefined) {
      this.#uuids.add(uuid);
      if (!thread.isMain) this.#subagentByUuid.set(uuid, thread);
    }
    this.cwd ??= record.cwd;
    this.branch = record.gitBranch ?? this.branch;
    this.version ??= record.version;
    if (time !== undefined) {
      this.start = Math.min(this.start ?? time, time);
      this.end = Math.max(this.end ?? time, time);
    }
    return thread;
  }

  #threadOf({ isSidechain, agentId, parentUuid }: ChainRecord): Thread {
    if (!isSidechain) return this.main;
    if (agentId !== undefined) return this.#subagent(agentId);
    return this.#subagentByUuid.get(parentUuid ?? '') ?? this.#subagent(`inline-${this.subagents.size + 1}`);
  }

  #subagent(agentId: string): Thread {
    let thread = this.subagents.get(agentId);
    if (!thread) this.subagents.set(agentId, (thread = new Thread(agentId)));
    return thread;
  }
}
