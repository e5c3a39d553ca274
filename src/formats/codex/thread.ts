import type { Location, Step } from '../../model/report.ts';
import type { LoggedLoad } from '../../model/session.ts';
import { newStep, StepCopies, type NewStep } from '../step-copies.ts';
import { NO_TOKENS, type Tokens } from './tokens.ts';

/** Where and when a record was written. The oldest layout has no times. */
export interface Place {
  source: Location;
  at?: number;
}

export interface Turn {
  step: Step;
  loggedId?: string;
  /** False in layouts without turn events, where a prompt begins a turn. */
  isLogged: boolean;
  tokens: Tokens;
  /** `unanswered`: Codex closed the turn with its prompt unanswered, and gave no reason. */
  end?: 'completed' | 'aborted' | 'unanswered';
  hasPrompt?: boolean;
  /** The model's last word so far was a message, not a call. Absent until its first. */
  isAnswered?: boolean;
  error?: { code?: string; message?: string };
  abortStepId?: string;
}

export interface ThreadHeader {
  /** This and the other ids are hashed. */
  id: string;
  /** The thread's id, unless the thread went on in a new file, as after a revert. */
  rolloutId: string;
  parentId?: string;
  forkedFromId?: string;
  /** Its history begins in another rollout. */
  hasBase?: boolean;
  /** What comes before its first turn is its parent's. */
  opensWithCopy?: boolean;
  version?: string;
  originator?: string;
  source: Location;
  start?: number;
}

/** What is kept of one rollout. Its steps change as later records tell more. */
export class Thread {
  readonly steps: Step[] = [];
  readonly copies = new StepCopies();
  readonly turns: Turn[] = [];
  readonly prompts: string[] = [];
  readonly loads: LoggedLoad[] = [];
  readonly models = new Set<string>();
  readonly unansweredCalls = new Set<Step>();
  readonly strayResults: Location[] = [];
  /** By the hashed id of the thread that each started. */
  readonly spawnCalls = new Map<string, Step>();
  cwd?: string;
  branch?: string;
  approvalPolicy?: string;
  sandbox?: string;
  lastTime?: number;
  records = 0;
  /** Its parent's header was copied into it, and with that the parent's turns. */
  holdsParentHistory = false;

  constructor(readonly header: ThreadHeader) {}

  get openTurn(): Turn | undefined {
    const last = this.turns.at(-1);
    return last?.end ? undefined : last;
  }

  /** The turn that the model's work belongs to. Lines can follow a turn's end. */
  latestTurn(place: Place): Turn {
    return this.turns.at(-1) ?? this.beginTurn(place, false);
  }

  beginTurn(place: Place, isLogged: boolean, loggedId?: string): Turn {
    const open = this.openTurn;
    // A prompt that is logged before its turn's start has begun that turn already.
    if (isLogged && open && !open.isLogged && open.isAnswered === undefined)
      return Object.assign(open, { isLogged, loggedId });
    const number = this.turns.length + 1;
    const step = this.add({ key: `turn:${number}`, name: `Turn ${number}`, kind: 'turn' }, place, undefined);
    const turn = { step, loggedId, isLogged, tokens: NO_TOKENS };
    this.turns.push(turn);
    return turn;
  }

  add(fields: NewStep, place: Place, turn: Turn | undefined): Step {
    // A subagent's steps share a run with its parent's.
    const prefix = this.header.parentId ? `${this.header.rolloutId.replace('sha256:', '')}-` : '';
    const step = newStep(`${prefix}s${this.steps.length + 1}`, turn?.step.id, fields);
    step.start ??= place.at;
    step.source = place.source;
    this.steps.push(step);
    return step;
  }
}

export function elapsed(start: number | undefined, end: number | undefined): number | undefined {
  return start === undefined || end === undefined ? undefined : Math.max(0, end - start);
}
