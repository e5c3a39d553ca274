import type { Hit } from '../../model/finding.ts';
import type { SeenStep } from '../course.ts';
import { indexesOf, type Rule } from './rule.ts';

const TIMES = 3;

interface Repeat {
  steps: SeenStep[];
  /** How many calls had been made at the last of them, and how many of those had brought something new. */
  calls: number;
  news: number;
  isLoop?: boolean;
}

export const loop: Rule = ({ turns }) => {
  const lastWorked = turns.findLast(({ steps }) => steps.some(({ kind }) => kind === 'call'));
  const hits = turns.flatMap((turn): Hit[] => {
    const steps = longestLoopIn(turn.steps);
    if (!steps) return [];
    const step = steps[TIMES - 1]!;
    const related = indexesOf(steps.filter((each) => each !== step));
    // That is how to find out whether a test is flaky.
    const isRetest = step.check?.result === 'passed' && steps.length < 2 * TIMES;
    return [
      {
        code: 'loop',
        level: turn !== lastWorked ? 'note' : isRetest ? 'caution' : 'problem',
        step: step.index,
        related,
        count: steps.length,
      },
    ];
  });
  return hits.slice(-1);
};

function longestLoopIn(steps: readonly SeenStep[]): SeenStep[] | undefined {
  const repeats = new Map<string, Repeat>();
  let longest: SeenStep[] | undefined;
  let lastEdit: number | undefined;
  let [calls, news] = [0, 0];
  for (const step of steps) {
    const { signals, input } = step;
    const isEdit =
      step.edits.length > 0 || (signals.mayEdit && step.status === 'ok') || signals.stash || signals.formats;
    // After a wait or a compaction, asking again is how to find out.
    if ((isEdit && input !== lastEdit) || signals.isPoll || step.type === 'compaction') repeats.clear();
    if (isEdit) lastEdit = input;
    if (signals.output === undefined || signals.isPoll || step.status === 'unfinished') continue;
    // A subagent does not know what another has seen.
    const key = `${step.delegation?.index} ${input} ${signals.output}`;
    const repeat = repeats.get(key) ?? { steps: [], calls, news: ++news };
    repeats.set(key, repeat);
    repeat.steps.push(step);
    // Coming back to one call between others that bring news is ordinary work.
    repeat.isLoop ||= repeat.steps.length >= TIMES && 2 * (news - repeat.news) <= calls - repeat.calls;
    Object.assign(repeat, { calls: ++calls, news });
    if (repeat.isLoop && repeat.steps.length > (longest?.length ?? 0)) longest = repeat.steps;
  }
  return longest;
}
