/* Where the checks stood as each turn ended, and what the agent said of it. */
import type { Check } from '../model/call.ts';
import type { Claims } from '../model/signals.ts';
import type { Course, SeenStep, SeenTurn } from './course.ts';
import type { SeenFile } from './files.ts';

/** The last check of its kind in a turn that ended. It did not pass, no edit followed, and no later turn cleared it. */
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
}

export const isCode = ({ role }: SeenFile): boolean => role === 'source' || role === 'test';
export const editsSource = ({ edits }: SeenStep): boolean => edits.some(({ role }) => role === 'source');
export const isOwnMessage = ({ type, delegation }: SeenStep): boolean => type === 'model' && !delegation;

/** The most telling first. */
export function openChecksOf({ turns, work, files, isCoding }: Course): OpenCheck[] {
  if (!isCoding) return [];
  const written = new Map(work.flatMap(({ edits }) => edits.map((file) => [file.name, file])));
  const open = new Map<Check['kind'], OpenCheck>();
  const before = {
    failures: new Set<number>(),
    passes: new Set<number>(),
    counts: new Map<number, number>(),
  };
  const changed = new Set(files.filter(({ role }) => role === 'source').map(({ name }) => name));
  let edit: SeenStep | undefined;
  let lastSound: SeenStep | undefined;
  for (const turn of turns) {
    const latest = new Map<Check['kind'], SeenStep>();
    for (const step of turn.steps) {
      const { check, signals, edits } = step;
      const script = check?.kind === 'script' ? written.get(signals.target!) : undefined;
      if (editsSource(step)) edit = step;
      // A script that writes files is how some agents edit.
      if (edits.some(isCode) || (signals.mayEdit && edits.length === 0) || script?.writesFiles)
        latest.clear();
      for (const [
        kind,
        {
          signals: { target },
        },
      ] of latest)
        if (edits.some(({ name, isDeleted }) => name === target && !isDeleted)) latest.delete(kind);
      if (!check) continue;
      if (!edit || step.isBaseline) {
        for (const failure of step.failures) before.failures.add(failure);
        if (check.result === 'passed') before.passes.add(step.input);
        before.counts.set(step.input, step.tests?.failed ?? 0);
      }
      if (step.isBaseline) continue;
      const isSound = check.result === 'passed' || check.result === undefined;
      if (isSound && check.kind !== 'lint') lastSound = step;
      // A compiler passes in silence, and a pipe then leaves no sign of it.
      const isQuietNow = isSound && step.status === 'ok' && open.get(check.kind)?.step.input === step.input;
      if (check.result === 'passed' || isQuietNow) open.delete(check.kind);
      if (check.result === 'passed' && check.kind === 'test')
        [open, latest].forEach((each) => each.delete('script'));
      const isOwn = check.kind !== 'script' || script !== undefined;
      // A runner that was called wrongly does not undo what it said before.
      const hasSpoken = latest.has(check.kind) && latest.get(check.kind)!.check!.result !== 'not-started';
      if (check.result === 'not-started' && hasSpoken) continue;
      if (isSound || isOwn) latest.set(check.kind, step);
      if (signals.editsAfterCheck && (edits.length === 0 || edits.some(isCode))) latest.clear();
    }
    if (turn.end === 'open') continue;
    for (const [kind, earlier] of open) {
      const words = wordsAfter(earlier.step, turn);
      if (earlier.edit === edit && words.says.testsPass) open.set(kind, { ...earlier, ...words });
    }
    for (const [kind, step] of latest) {
      const { result } = step.check!;
      if (result !== 'failed' && result !== 'not-started') continue;
      // Tests that cannot load a file that the agent changed have failed.
      const isBroken =
        edit && (before.passes.has(step.input) || step.blames.some((name) => changed.has(name)));
      const check: Check = {
        kind,
        result: isBroken && kind !== 'script' && step.blames.length > 0 ? 'failed' : result,
      };
      open.set(kind, {
        step,
        check,
        ...wordsAfter(step, turn),
        edit,
        failedBefore:
          !!edit && step.failures.length > 0 && step.failures.every((each) => before.failures.has(each)),
        passedBefore: before.passes.has(step.input),
        hasFixedOthers: (step.tests?.failed ?? Infinity) < (before.counts.get(step.input) ?? 0),
        hasOtherEvidence: lastSound !== undefined && lastSound.index >= (edit?.index ?? 0),
      });
    }
  }
  return (['test', 'build', 'types', 'script', 'lint'] as const).flatMap((kind) => open.get(kind) ?? []);
}

function wordsAfter(
  check: SeenStep,
  { steps, end }: SeenTurn,
): Pick<OpenCheck, 'answer' | 'says' | 'isExplained'> {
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
