import { probeAnswer } from '../diagnose/probes/answer.ts';
import { probeEdits } from '../diagnose/probes/edit.ts';
import type { DraftRun, DraftStep } from '../model/draft.ts';
import type { ContentKind, Evidence } from '../model/evidence.ts';
import type { Ending, Location, Step, Usage } from '../model/report.ts';
import type { LoggedLoad } from '../model/session.ts';
import type { Intake, RunIntake } from '../redact/intake.ts';
import { actionOf } from './actions.ts';
import { Calls } from './calls.ts';
import { changeOf, editsOfPatch } from './edits.ts';
import { apiErrorText } from './error-text.ts';
import { mediaOf, textOf } from './parts.ts';
import { relativeTo } from './paths.ts';
import { extend, newStep, type StepName } from './steps.ts';
import { meaningOfEnd } from './stops.ts';
import type {
  About,
  Action,
  At,
  Identity,
  InstructionLoad,
  Notice,
  Response,
  Result,
  Stop,
  TurnEnd,
} from './types.ts';
import { addUsage } from './usage.ts';
import { wordOf } from './words.ts';
import { placeIn } from './workplace.ts';

export interface Turn {
  /** Its `usage` is what none of its responses accounts for. */
  step: Step;
  loggedId?: string;
  /** The log marks its start, and so owes its end. */
  isMarked?: boolean;
  /** Whether the model's last word was an answer. Absent until it has said anything. */
  isAnswered?: boolean;
  hasPrompt?: boolean;
  /** Of its latest response. */
  stop?: Stop;
  /** As logged. */
  end?: Omit<Ending, 'how'> & { how: TurnEnd['how'] };
  response?: DraftStep;
}

/** One conversation with a model, in the order logged: an agent's, or one of its subagents'. */
export class Thread {
  readonly about: About = {};
  readonly steps: Step[] = [];
  readonly turns: Turn[] = [];
  readonly loads: LoggedLoad[] = [];
  readonly models = new Set<string>();
  readonly paths = new Set<string>();
  readonly evidence: Evidence[] = [];
  readonly calls: Calls;
  readonly intake: RunIntake;
  /** Its first prompt, which for a subagent is the task that its parent gave it. */
  task?: string;
  handedIn?: DraftRun['handedIn'];
  start?: number;
  end?: number;
  readonly #responses = new Map<string, Step>();
  /** When the model was last given something, if it has not responded since. The request itself is not logged. */
  #askedAt?: At;
  /** The response or compaction that tokens logged by themselves belong to. */
  #spender?: Step;

  /** The ids in `identity` are hashed. */
  constructor(
    readonly identity: Identity & { id: string },
    readonly source: Location,
    intake: Intake,
  ) {
    this.intake = intake.forRun();
    this.calls = new Calls(this.intake, this.about, (id) => intake.identity(id));
  }

  /** What is undefined stays as it was. */
  describe(about: About): void {
    // The folder names the user.
    if (about.cwd !== this.about.cwd) this.withhold('other', about.cwd);
    this.intake.noteNames(wordOf(about.trial?.task));
    if (about.cwd && !this.about.cwd) for (const step of this.steps) placeIn(about.cwd, step);
    for (const [field, value] of Object.entries(about))
      if (value !== undefined) Object.assign(this.about, { [field]: value });
  }

  /** A record that says nothing but that the thread was alive. */
  touch({ source, time }: At): void {
    this.paths.add(source.path);
    if (time === undefined) return;
    this.start = Math.min(this.start ?? time, time);
    this.end = Math.max(this.end ?? time, time);
  }

  /** For a log that marks both ends of a turn. Otherwise a prompt begins one. */
  beginTurn(at: At, loggedId?: string): void {
    const last = this.turns.at(-1);
    const isBegun = last && !last.isMarked && !last.end && last.isAnswered === undefined;
    Object.assign(isBegun ? last : this.#newTurn(at), { isMarked: true, loggedId });
    this.#askedAt = at;
  }

  /** `content` is text or a list of parts. A queued prompt reaches the model within the turn that is under way. */
  prompt(at: At, content: unknown, how?: 'queued'): void {
    const last = this.turns.at(-1);
    const isWithin = last && (how === 'queued' || (last.isMarked && !last.end));
    const turn = isWithin ? last : this.#newTurn(at);
    const text = textOf(content);
    this.task ??= this.identity.parentId === undefined ? undefined : text;
    turn.hasPrompt = true;
    this.#attach(turn.step, how ? 'Queued prompt' : 'Prompt', 'prompt', text, mediaOf(content));
    if (!how) this.#askedAt = at;
  }

  /** Text that the model got or gave, and that has no place of its own: a system prompt, a command's expansion. */
  withhold(kind: ContentKind, content: unknown): void {
    this.intake.withhold(kind, content);
  }

  /** Content of the run as a whole. */
  attach(title: 'System prompt' | 'Expected answer' | "Grader's reasons", content: unknown): void {
    const kind = title === 'System prompt' ? 'prompt' : 'other';
    if (content !== undefined && content !== null && content !== '')
      this.evidence.push(this.intake.content(title, kind, content));
  }

  /** The final diff, as the harness took it. An empty one says that nothing was changed. */
  handIn(patch: string): void {
    this.handedIn = editsOfPatch(patch).map((edit) => ({ ...changeOf(edit), signals: probeEdits([edit]) }));
    if (patch.trim() !== '') this.evidence.push(this.intake.content('Final diff', 'other', patch, 'diff'));
  }

  /** Optional: after a prompt or result, `say` and `call` begin a response too. */
  respond(at: At, { id, model = this.about.model, usage, isCopy, stop }: Response = {}): void {
    const turn = this.#turnAtWork(at);
    let step = id === undefined ? undefined : this.#responses.get(id);
    if (!step) {
      step = this.#add('model', { ...at, time: this.#askedAt?.time ?? at.time }, turn);
      step.model = wordOf(model);
      if (step.model) this.models.add(step.model);
      this.intake.noteNames(step.model);
      if (id !== undefined) this.#responses.set(id, step);
      if (isCopy) step.event = { what: 'copy' };
      // Some logs count a response's tokens before they write it.
      if (!usage) [step.usage, turn.step.usage] = [turn.step.usage, undefined];
      this.#askedAt = undefined;
      turn.isAnswered = false;
    }
    if (usage && !isCopy && usage.outputTokens > (step.usage?.outputTokens ?? -1)) step.usage = usage;
    turn.response = this.#spender = step;
    turn.stop = stop;
    extend(step, at.time);
  }

  /** An empty answer ends a turn too. */
  say(at: At, kind: 'answer' | 'thinking', content: unknown): void {
    const text = textOf(content);
    const turn = this.#turnAtWork(at);
    if (text) this.#attach(this.#response(at, turn), kind === 'answer' ? 'Answer' : 'Thinking', kind, text);
    if (text && kind === 'answer') {
      const { goesOn, ...earlier } = turn.response!.signals?.says ?? {};
      turn.response!.signals = { says: { ...earlier, ...probeAnswer(text) } };
    }
    if (text || kind === 'answer') turn.isAnswered = kind === 'answer';
  }

  /** `input` is parsed. Without an `action`, the tool's name and fields decide it. */
  call(
    at: At,
    { id, tool, input, action }: { id?: string; tool: string; input: unknown; action?: Action },
  ): void {
    const turn = this.#turnAtWork(at);
    this.#response(at, turn);
    turn.isAnswered = false;
    this.calls.open(this.#add('call', at, turn), id, tool, input, action ?? actionOf(tool, input));
  }

  /** Without an id, it answers the oldest call that is open. A call that left work running takes further results. */
  result(at: At, callId: string | undefined, result: Result): void {
    const isAnswer = this.calls.close(at, callId, result);
    const turn = this.turns.at(-1);
    this.touch(at);
    if (!result.isHosted) this.#askedAt = at;
    if (!turn || turn.end) return;
    extend(turn.step, at.time);
    if (isAnswer) Object.assign(turn, { isAnswered: true, stop: 'done' });
  }

  /** Tokens that are logged apart from their response, or for a whole turn. Always an increment. */
  spend(at: At, usage: Usage | undefined, by: 'response' | 'turn' = 'response'): void {
    if (!usage) return;
    const { step } = this.turns.at(-1) ?? this.#newTurn(at);
    const spender = by === 'response' && this.#spender && !this.#spender.usage ? this.#spender : step;
    spender.usage = addUsage(spender.usage, usage);
  }

  notice(at: At, notice: Notice): void {
    if (notice.what === 'retry' || notice.what === 'no-call') {
      const step = this.#add(notice.what === 'retry' ? 'api-error' : 'no-call', at, this.#turnAtWork(at));
      step.event = notice;
      this.turns.at(-1)!.isAnswered = false;
    } else if (notice.what === 'compaction') {
      const { duration, ...event } = notice;
      // The record is written when the compaction is over.
      const time = at.time === undefined ? undefined : at.time - (duration ?? 0);
      this.#spender = Object.assign(this.#add('compaction', { ...at, time }, this.#openTurn), {
        event,
        duration,
      });
    } else {
      this.#add('rollback', at, undefined).event = notice;
      for (let index = this.turns.length - 1, left = notice.turns; index >= 0 && left > 0; index--) {
        const { step } = this.turns[index]!;
        if (!step.event) left--;
        step.event = { what: 'rewound' };
      }
    }
  }

  /** What the latest compaction left of the conversation. */
  summarise(at: At, summary: string): void {
    const step = this.steps.findLast(({ type }) => type === 'compaction');
    if (step && summary) this.#attach(step, 'Summary', 'answer', summary);
    this.#askedAt = at;
  }

  loadInstructions(at: At, load: InstructionLoad): void {
    const step = this.#add('instructions', at, this.#openTurn);
    const where = { stepId: step.id, when: load.when };
    if ('joinedText' in load) {
      this.loads.push({ ...where, joinedText: load.joinedText });
      return this.#attach(step, 'Instructions', 'other', load.joinedText);
    }
    const facts = load.files.map(({ path, text, isPersonal }) => {
      this.loads.push({ ...where, path, text });
      this.withhold('other', text);
      const relative = relativeTo(this.about.cwd, path);
      const value = isPersonal ? relative.replace(/^.*?\/(?=\.\w+\/)/, '~/') : relative;
      return { label: isPersonal ? 'Personal' : 'Project', value, kind: 'path' as const };
    });
    step.evidence = [{ type: 'facts', title: 'Loaded files', facts }];
  }

  /** An answer does not undo an earlier end of the same turn. Further work by the model does. */
  endTurn(at: At, logged: TurnEnd): void {
    const end = meaningOfEnd(logged);
    const turn = this.turns.at(-1) ?? this.#newTurn(at);
    this.touch(at);
    if (end.duration === undefined) extend(turn.step, at.time);
    else turn.step.duration = end.duration;
    if (turn.end && (end.how === 'answered' || end.how === turn.end.how)) return;
    turn.end = { how: end.how, limit: end.how === 'limit' ? end.limit : undefined };
    if (end.how === 'interrupted') this.calls.interrupt(at, turn.step);
    if (end.how === 'interrupted' || end.how === 'limit')
      turn.end.stepId = Object.assign(this.#add(end.how, at, turn), { duration: 0 }).id;
    if (end.how !== 'error' && end.how !== 'crash') return;
    const step = this.#add(end.how === 'error' ? 'api-error' : 'crash', at, turn);
    const message = apiErrorText(end.message, this.about);
    const code = wordOf(end.code);
    Object.assign(step, { message, event: { what: 'error', httpStatus: end.httpStatus } });
    if (code !== undefined) step.evidence = [{ type: 'error', title: 'Error', code, message }];
    turn.end.stepId = step.id;
  }

  /** What happens once a turn is over, such as a compaction on request, lies between turns. */
  get #openTurn(): Turn | undefined {
    const turn = this.turns.at(-1);
    return turn && !turn.end && (turn.isMarked || !turn.isAnswered) ? turn : undefined;
  }

  #newTurn(at: At): Turn {
    const number = this.turns.length + 1;
    const turn = {
      step: Object.assign(this.#add('turn', at, undefined), {
        key: `turn:${number}`,
        name: `Turn ${number}`,
      }),
    };
    this.turns.push(turn);
    this.#spender = undefined;
    return turn;
  }

  #turnAtWork(at: At): Turn {
    const turn = this.turns.at(-1) ?? this.#newTurn(at);
    // Lines can follow the marked end of a turn. After an error, they show that the model went on.
    if (!turn.isMarked || turn.end?.how === 'error') turn.end = undefined;
    this.touch(at);
    if (!turn.end) extend(turn.step, at.time);
    return turn;
  }

  #response(at: At, turn: Turn): Step {
    // A log that names its responses can put a result between two lines of one.
    const isNamed = this.#responses.size > 0;
    if (!turn.response || (this.#askedAt && !isNamed)) this.respond(at);
    extend(turn.response!, at.time);
    return turn.response!;
  }

  #add(name: StepName, at: At, turn: Turn | undefined): Step {
    const { id, parentId } = this.identity;
    // A subagent's steps share a run with its parent's.
    const prefix = parentId === undefined ? '' : `${id.slice(-8)}-`;
    const step = newStep(name, `${prefix}step-${this.steps.length + 1}`, turn?.step.id, at);
    this.steps.push(step);
    this.touch(at);
    return step;
  }

  /** Replaces the list, since a run that was drafted earlier shares it. */
  #attach(step: Step, title: string, kind: ContentKind, text: string, more: Evidence[] = []): void {
    step.evidence = step.evidence.concat(this.intake.content(title, kind, text, 'markdown'), more);
  }
}
