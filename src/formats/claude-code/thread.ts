import type { Evidence } from '../../model/evidence.ts';
import type { Location, Step, StepStatus } from '../../model/report.ts';
import { attach, newStep, type NewStep } from '../step-copies.ts';

/** How the conversation stands after its latest record. */
export type Standing = 'waiting' | 'answered' | 'interrupted' | 'failed';

export const STATUS_BY_STANDING: Record<Standing, StepStatus> = {
  waiting: 'unfinished',
  answered: 'ok',
  interrupted: 'unfinished',
  failed: 'failed',
};

/** What starts a turn. */
export interface Opening {
  summary?: string;
  start?: number;
  source: Location;
  evidence: Evidence[];
  /** A skill or custom command, whose record starts with its message and not with its name. */
  expands?: boolean;
}

/** One conversation, in the order logged: the main one, which has turns, or a subagent's, which has none. */
export class Thread {
  readonly steps: Step[] = [];
  turns = 0;
  standing?: Standing;
  /** A slash command or a notice. It starts a turn only if the model responds to it. */
  possibleOpening?: Opening;
  /** When the model was last given something to respond to. */
  askedAt?: number;
  /** A subagent's first message, which equals the prompt of the call that started it. */
  task?: string;
  #turn?: Step;

  constructor(readonly agentId?: string) {}

  get isMain(): boolean {
    return this.agentId === undefined;
  }

  openTurn({ summary, start, source, evidence }: Opening): void {
    const name = `Turn ${++this.turns}`;
    const id = `turn-${this.turns}`;
    const fields: NewStep = {
      key: name,
      name,
      kind: 'turn',
      status: 'unfinished',
      summary,
      start,
      source,
      evidence,
    };
    this.steps.push((this.#turn = newStep(id, undefined, fields)));
    this.possibleOpening = undefined;
    this.standing = 'waiting';
    this.askedAt = start;
  }

  /** The model can respond with no prompt before it: to a command, or in a log that lacks its start. */
  ensureTurn(source: Location, start: number | undefined): void {
    if (this.isMain && (this.possibleOpening || !this.#turn))
      this.openTurn(this.possibleOpening ?? { start, source, evidence: [] });
  }

  /** What happens after a turn has ended, such as `/compact`, lies between turns. */
  leaveEndedTurn(): void {
    if (this.standing !== 'waiting') this.#turn = undefined;
  }

  add(fields: NewStep): Step {
    const step = newStep(`${this.agentId ?? 'step'}-${this.steps.length + 1}`, this.#turn?.id, fields);
    this.steps.push(step);
    return step;
  }

  /** Ends the turn short of its answer, with a step that says why. */
  interrupt(cause: Pick<Step, 'key' | 'name' | 'summary'>, source: Location, time: number | undefined): void {
    this.ensureTurn(source, time);
    this.add({
      ...cause,
      kind: 'step',
      status: 'unfinished',
      start: time,
      duration: 0,
      source,
      evidence: [],
    });
    this.stand('interrupted', time);
  }

  addToTurn(evidence: Evidence[]): void {
    if (this.#turn) attach(this.#turn, evidence);
  }

  stand(standing: Standing, time: number | undefined): void {
    this.standing = standing;
    if (!this.#turn) return;
    this.#turn.status = STATUS_BY_STANDING[standing];
    extend(this.#turn, time);
  }
}

/** Times can go backwards between lines, so a step never shrinks. */
export function extend(step: Step, end: number | undefined): void {
  if (step.start !== undefined && end !== undefined)
    step.duration = Math.max(step.duration ?? 0, end - step.start);
}
