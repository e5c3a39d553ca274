import type { Run, Step } from '../../model/report.ts';
import { isTroubled, type StepTree } from '../tree.ts';

export type Activity = 'prompt' | 'answer' | 'explore' | 'edit' | 'check' | 'run' | 'delegate' | 'event';

/** A step that the story tells. Plumbing, and the responses that only lead to a call, have none of their own. */
export interface Moment {
  step: Step;
  /** Of the step in its run. */
  index: number;
  activity: Activity;
  /** What only led up to it: the response in which the model made this call, and any planning before. */
  leads?: Step[];
  /** How many subagents deep it is. */
  depth: number;
  /** The moments after this one and before `end` are the work that it holds. */
  end: number;
}

export interface Moments {
  moments: Moment[];
  /** For each step, the position of its moment, or of the next one told. */
  momentOf: Int32Array;
}

/** Work below this stays at this depth, so that nothing recurses as deep as the input. */
const DEEPEST_NESTING = 4;

export function hasStory({ steps, transitions }: Run): boolean {
  return transitions.length === 0 && steps.some(({ kind, type }) => kind === 'turn' || type === 'model');
}

/**
 * It reads no evidence, so a story has the same shape with and without content, and unpacks none. The loading of
 * instructions is told only where a finding has `cited` it.
 */
export function momentsOf(tree: StepTree, diagnosed: number, cited: ReadonlySet<string>): Moments {
  const { steps, ends } = tree;
  const moments: Moment[] = [];
  const momentOf = new Int32Array(steps.length);
  const open: { index: number; holder?: Moment; agent?: string }[] = [];
  let depth = 0;
  let lastTrouble = -1;

  const add = (index: number, activity: Activity): Moment => {
    const step = steps[index]!;
    const before = moments.at(-1);
    const isAfterPlan = before?.step.call?.isPlanning && !cited.has(before.step.id);
    const follows =
      step.kind === 'call'
        ? isAfterPlan || before?.activity === 'answer'
        : isAfterPlan && activity === 'answer';
    const isLed = follows && before?.depth === depth && !isTroubled(before.step);
    const leads = isLed ? (before.leads ?? []) : undefined;
    leads?.push(moments.pop()!.step);
    momentOf[index] = moments.length;
    if (isTroubled(step)) lastTrouble = Math.max(lastTrouble, index);
    moments.push({ step, index, activity, leads, depth, end: moments.length + 1 });
    return moments.at(-1)!;
  };
  const closeUntil = (next: number): void => {
    while (open.length > 0 && ends[open.at(-1)!.index]! <= next) {
      const { index, holder } = open.pop()!;
      if (holder) [holder.end, depth] = [moments.length, holder.depth];
      // An error passes up through the spans around it, and is told once.
      const isNews = index === diagnosed || (steps[index]!.status !== 'ok' && lastTrouble < index);
      if (isNews && moments[momentOf[index]!]?.index !== index) add(index, 'event');
    }
  };

  steps.forEach((step, index) => {
    closeUntil(index);
    momentOf[index] = moments.length;
    const outer = open.at(-1)?.agent;
    const { agentName, modelCalls, toolCalls } = step.span ?? {};
    const agent = ((modelCalls || toolCalls) && agentName) || outer;
    if (step.type === 'instructions' && !cited.has(step.id)) return;
    const activity = activityOf(step) ?? (agent === outer ? undefined : outer ? 'delegate' : 'prompt');
    const moment = activity && add(index, activity);
    const holds = (activity === 'delegate' || step.kind === 'call') && depth < DEEPEST_NESTING;
    if (holds) depth++;
    open.push({ index, holder: holds ? moment : undefined, agent });
  });
  closeUntil(steps.length);
  return { moments, momentOf: momentOf.map((position) => Math.min(position, moments.length - 1)) };
}

export function activityOf({ kind, type, call, files, edits, status }: Step): Activity | undefined {
  if (kind === 'turn') return 'prompt';
  if (type === 'model') return 'answer';
  if (type === 'subagent' || call?.does === 'delegate') return 'delegate';
  if (kind !== 'call') return kind === 'span' && !type ? undefined : 'event';
  if (call?.check) return 'check';
  if (edits?.length || call?.does === 'edit') return 'edit';
  if (type === 'read' || call?.does === 'read' || call?.does === 'search') return 'explore';
  // Older reports say only which files a call had, and whether it read them.
  return !call && files && status === 'ok' ? 'edit' : 'run';
}

/** By its status, or by its output where a pipe hid the exit code of a check. */
export function hasFailed({ status, call }: Step): boolean {
  return status === 'failed' || call?.check?.result === 'failed';
}
