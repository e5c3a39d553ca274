/* Where the checks stood as each turn ended, and what the agent said of it. */
import type { Check } from '../model/call.ts';
import type { Claims } from '../model/signals.ts';
import type { Course, SeenStep, SeenTurn } from './course.ts';
import type { SeenFile } from './files.ts';

/**
 * The last check of its kind in a turn that ended. It did not pass, no edit followed, and no later turn cleared it.
 * One with no result never finished.
 */
export interface OpenCheck {
  step: SeenStep;
  check: Check;
  /** The last message after it that says how things stand. */
  answer?: SeenStep;
  says: Claims;
  /** A message after it calls the failure old, unrelated or intended. */
  isExplained: boolean;
  /** The last edit of source before it. */
  edit?: SeenStep;
  /** The same failures were seen without the agent's changes. */
  failedBefore: boolean;
  /** The same call passed without them. */
  passedBefore: boolean;
  /** Other tests that failed without them now pass. */
  hasFixedOthers: boolean;
  /** Another check ran since that edit, and did not fail. */
  hasOtherEvidence: boolean;
  /** A later run that passed without the tests that had failed. */
  narrower?: SeenStep;
}

type Words = Pick<OpenCheck, 'answer' | 'says' | 'isExplained'>;

const isCode = ({ role }: SeenFile): boolean => role === 'source' || role === 'test';
const editsSource = ({ edits }: SeenStep): boolean => edits.some(({ role }) => role === 'source');
export const isOwnMessage = ({ type, delegation }: SeenStep): boolean => type === 'model' && !delegation;

/** The most telling first. */
export function openChecksOf(course: Course): OpenCheck[] {
  if (!course.isCoding) return [];
  const checks = new Checks(course);
  for (const turn of course.turns) checks.follow(turn);
  return (['test', 'build', 'types', 'script', 'lint'] as const).flatMap(
    (kind) => checks.open.get(kind) ?? [],
  );
}

class Checks {
  readonly open = new Map<Check['kind'], OpenCheck>();
  /** In this turn, since the last change to the code. */
  readonly #latest = new Map<Check['kind'], SeenStep>();
  /** What was seen without the agent's changes. `failed` is the count of tests, by call. */
  readonly #before = {
    failures: new Set<number>(),
    passes: new Set<number>(),
    failed: new Map<number, number>(),
  };
  readonly #written: Map<SeenFile['name'] | undefined, SeenFile>;
  readonly #narrower = new Map<SeenStep, SeenStep>();
  #lastOutput = -1;
  #edit?: SeenStep;
  #lastSound?: SeenStep;

  constructor({ work }: Course) {
    this.#written = new Map(work.flatMap(({ edits }) => edits.map((file) => [file.name, file])));
  }

  follow(turn: SeenTurn): void {
    this.#latest.clear();
    this.#lastOutput = turn.steps.findLast(({ signals }) => signals.output !== undefined)?.index ?? -1;
    for (const step of turn.steps) {
      const { check, signals, edits, isBaseline } = step;
      this.#takeEdits(step);
      if (check && (!this.#edit || isBaseline)) this.#takeBaseline(step, check);
      if (!check || isBaseline) continue;
      this.#takeCheck(step, check);
      if (signals.editsAfterCheck && (edits.length === 0 || edits.some(isCode))) this.#latest.clear();
    }
    if (turn.end === 'open') return;
    for (const [kind, earlier] of this.open) {
      const words = wordsAfter(earlier.step, turn);
      if (earlier.edit === this.#edit && words.says.testsPass) this.open.set(kind, { ...earlier, ...words });
    }
    for (const [kind, step] of this.#latest)
      if (!this.#isSound(step)) this.open.set(kind, { ...this.#standingOf(step), ...wordsAfter(step, turn) });
  }

  /** It passed, or ran to an end that the log does not show. */
  #isSound({ check, signals, status, index }: SeenStep): boolean {
    if (check!.result || check!.kind !== 'test') return (check!.result ?? 'passed') === 'passed';
    // Any later output may have shown how a run in the background came out.
    return !signals.wasCutOff && (status !== 'unfinished' || index < this.#lastOutput);
  }

  #scriptOf({ check, signals }: SeenStep): SeenFile | undefined {
    return check?.kind === 'script' ? this.#written.get(signals.target) : undefined;
  }

  #takeEdits(step: SeenStep): void {
    const { signals, edits } = step;
    if (editsSource(step)) this.#edit = step;
    // A script that writes files is how some agents edit.
    if (edits.some(isCode) || (signals.mayEdit && edits.length === 0) || this.#scriptOf(step)?.writesFiles)
      this.#latest.clear();
    for (const [kind, check] of this.#latest)
      if (edits.some(({ name, isDeleted }) => name === check.signals.target && !isDeleted))
        this.#latest.delete(kind);
    if (signals.formats) this.#latest.delete('lint');
  }

  #takeBaseline({ failures, input, tests }: SeenStep, { result }: Check): void {
    for (const failure of failures) this.#before.failures.add(failure);
    if (result === 'passed') this.#before.passes.add(input);
    this.#before.failed.set(input, tests?.failed ?? 0);
  }

  #takeCheck(step: SeenStep, check: Check): void {
    const { kind, result } = check;
    const isSound = this.#isSound(step);
    const earlier = this.#latest.get(kind);
    if (isSound && kind !== 'lint') this.#lastSound = step;
    if (earlier && leavesOutFailures(step, earlier)) return void this.#narrower.set(earlier, step);
    // A compiler passes in silence, and a pipe then leaves no sign of it.
    const isQuietNow = !result && step.status === 'ok' && this.open.get(kind)?.step.input === step.input;
    if (result === 'passed' || isQuietNow) this.open.delete(kind);
    if (result === 'passed' && kind === 'test')
      [this.open, this.#latest].forEach((each) => each.delete('script'));
    // A runner that was called wrongly, never finished or shows no result does not undo what it said before.
    const saysNothing = !isSound && result !== 'failed';
    if (kind === 'test' && !result && earlier?.check!.result === 'failed') return;
    if (saysNothing && earlier && (this.#isSound(earlier) || earlier.check!.result === 'failed')) return;
    // A program that is itself the work may have been tried on bad input, so only a crash counts.
    const script = this.#scriptOf(step);
    const isTrial =
      step.signals.isTestTarget || (script && (script.role !== 'source' || step.blames.length > 0));
    if (isSound || kind !== 'script' || isTrial) this.#latest.set(kind, step);
  }

  #standingOf(step: SeenStep): Omit<OpenCheck, keyof Words> {
    const [check, edit, before] = [step.check!, this.#edit, this.#before];
    const passedBefore = before.passes.has(step.input);
    // Tests that can no longer load the code have failed.
    const isBroken =
      edit &&
      check.kind !== 'script' &&
      step.blames.some((name) => passedBefore || this.#written.get(name)?.role === 'source');
    return {
      step,
      check: isBroken ? { ...check, result: 'failed' } : check,
      edit,
      failedBefore:
        !!edit && step.failures.length > 0 && step.failures.every((each) => before.failures.has(each)),
      passedBefore,
      hasFixedOthers: (step.tests?.failed ?? Infinity) < (before.failed.get(step.input) ?? 0),
      hasOtherEvidence: this.#lastSound !== undefined && this.#lastSound.index >= (edit?.index ?? 0),
      narrower: this.#narrower.get(step),
    };
  }
}

/** Fewer tests passed than had run: those of another file, or just as many as had passed beside the failures. */
function leavesOutFailures({ tests, signals, input }: SeenStep, failed: SeenStep): boolean {
  const before = failed.tests;
  if (!tests?.passed || tests.failed || !before?.failed || input === failed.input) return false;
  if (tests.passed >= before.passed + before.failed) return false;
  if (signals.target !== undefined && signals.isTestTarget && signals.target !== failed.signals.target)
    return failed.failedFiles.length > 0 && !failed.failedFiles.includes(signals.target);
  return tests.passed === before.passed && tests.passed > before.failed;
}

function wordsAfter(check: SeenStep, { steps, end }: SeenTurn): Words {
  const messages = steps.filter((step) => step.index > check.index && isOwnMessage(step));
  const answer = messages.findLast(
    ({ signals: { says = {} } }) =>
      says.testsPass ||
      says.buildPasses ||
      says.lintPasses ||
      says.isDone ||
      says.admitsFailure ||
      says.givesUp,
  );
  return {
    answer,
    says: (end === 'answered' && answer?.signals.says) || {},
    isExplained: messages.some(
      ({ signals: { says } }) =>
        says?.explainsFailure || (says?.expectsError && check.check?.kind === 'script'),
    ),
  };
}
