/* The sentence for one difference, from codes and structure alone. */
import { describeMove } from '../../output/wording/comparison.ts';
import type { StepStatus } from '../../model/report.ts';
import { NOT_RECORDED, shortName } from '../../output/wording/report.ts';
import { actionOf } from './actions.ts';
import type { AlignedRow } from './align-steps.ts';
import type { RouteChange } from './routes.ts';
import { isSameText } from './stable-text.ts';
import type { StepNode } from './run-tree.ts';
import { comparedSummary, type TraitChange } from './traits.ts';

const STATUS_VERBS: Record<StepStatus, string> = {
  ok: 'succeeded',
  failed: 'failed',
  refused: 'was refused',
  held: 'was held',
  unfinished: 'did not finish',
};

/** An attempt that worked on one side and not on the other. */
export function flippedAttempt({ changes }: AlignedRow): TraitChange | undefined {
  const flipped = changes.filter(
    ({ good, bad }) =>
      good?.attempt && bad?.attempt && (good.attempt.status === 'ok') !== (bad.attempt.status === 'ok'),
  );
  return flipped.find(({ good }) => good?.attempt?.status === 'ok') ?? flipped[0];
}

export function changedStop({ changes }: AlignedRow): TraitChange | undefined {
  return changes.find(({ good, bad }) => good?.type === 'stop' && bad);
}

export function describeChanged(row: AlignedRow): string {
  const [good, bad] = [row.good!, row.bad!];
  const name = nameOf(bad);
  const attempt = flippedAttempt(row);
  if (attempt) {
    const { subject, verdict } = attempt.bad!.attempt!;
    const ending = good.step.status === bad.step.status ? '' : `, and the step ${endingOf(bad)}`;
    return `In ${name}, "${subject}" went from ${attempt.good!.value} to ${verdict}${ending}`;
  }
  const stop = changedStop(row);
  if (stop) return `${name} stopped as ${stop.bad!.value}; in the baseline, as ${stop.good!.value}`;
  if (good.step.status !== bad.step.status) {
    const worked = row.changes.find((change) => change.good?.attempt?.status === 'ok' && !change.bad);
    const through = worked && good.step.status === 'ok' ? ` with "${worked.good!.attempt!.subject}"` : '';
    return `${name} ${endingOf(bad)}; in the baseline it ${endingOf(good)}${through}`;
  }
  if (good.key !== bad.key) return describeReplaced(good, bad);
  const change = row.changes.find((each) => each.bad?.type === 'error');
  if (change) return `In ${name}, ${describeChange(change)}`;
  if (!isSameText(comparedSummary(good.step), comparedSummary(bad.step)))
    return `"${shortName(bad.step)}" shows ${quoted(bad.step.summary)}; in the baseline, ${quoted(good.step.summary)}`;
  return row.changes[0]
    ? `In ${name}, ${describeChange(row.changes[0])}`
    : `${name} ${STATUS_VERBS[bad.step.status]} with another message than in the baseline`;
}

export function describeUnpaired({ good, bad, unpairedAs }: AlignedRow): string {
  const name = nameOf((good ?? bad)!);
  if (unpairedAs === 'moved') return `${name} ran at another point than in the baseline`;
  if (!bad)
    return unpairedAs ? `${name} ran more often in the baseline` : `${name} is missing; the baseline ran it`;
  if (unpairedAs) return `${name} ran more often than in the baseline${endingIfNotOk(bad, '; an extra try')}`;
  if (bad.step.call)
    return `The agent ${deedOf(bad)}${endingIfNotOk(bad, ', which')}; the baseline has no such step there`;
  return `${name} is new${endingIfNotOk(bad, ' and')}; the baseline has no such step there`;
}

export function describeReplaced(good: StepNode, bad: StepNode): string {
  const instead = `where the baseline ${deedOf(good)}`;
  if (bad.step.call)
    return `The agent ${deedOf(bad)}${bad.step.status === 'ok' ? '' : `, which ${endingOf(bad)},`} ${instead}`;
  // An error of the provider or a limit is nothing that ran.
  if (good.step.call && bad.step.kind === 'step' && bad.step.status !== 'ok')
    return `The agent met ${nameOf(bad)}${detailOf(bad)} ${instead}`;
  return `${nameOf(bad)} ran${endingIfNotOk(bad, ' and')} ${instead}`;
}

/** `next` is what the agent did in its place, and the baseline only later. */
export function describeSkippedCall(missing: StepNode, next: StepNode | undefined): string {
  return next
    ? `The agent ${deedOf(next)} where the baseline first ${deedOf(missing)}`
    : `The agent made no call where the baseline ${deedOf(missing)}`;
}

export function describeLaterFailure(node: StepNode): string {
  const ending = node.step.status === 'ok' ? 'printed a failure' : endingOf(node);
  return `Later, ${nameOf(node)} ${ending}; in the baseline it succeeded`;
}

export function describeBreak(parent: StepNode, missing: StepNode): string {
  return `${nameOf(parent)} ${endingOf(parent)} without reaching ${nameOf(missing)}, which the baseline ran`;
}

export function describeRouteChange({ good, bad }: RouteChange): string {
  if (!bad) return `The run skipped a move of the baseline, to ${describeMove(good!)}`;
  if (!good) return `The run made a move that the baseline did not, to ${describeMove(bad)}`;
  return `The route changed: the run went to ${describeMove(bad)}; the baseline went to ${describeMove(good)}`;
}

export function describeChange({ label, good, bad }: TraitChange): string {
  return `"${label}" is ${quoted(bad?.value)}; in the baseline it was ${quoted(good?.value)}`;
}

function deedOf(node: StepNode): string {
  const action = actionOf(node.step);
  if (!action) return `${node.step.call ? 'called' : 'ran'} ${nameOf(node)}`;
  return `${node.step.status === 'ok' ? action.did : action.tried} ${action.object}`;
}

/** Many steps share a name, and their summaries tell them apart. */
function nameOf({ step }: StepNode): string {
  const { key, summary, call } = step;
  const action = actionOf(step);
  if (action) return `${action.noun}${action.object}`;
  if (call) return `"${shortName(step)}"${call.subject ? ` (${call.subject})` : ''}`;
  const isNamed =
    summary !== undefined &&
    !step.name.includes(summary) &&
    (key.includes(summary) || (step.kind === 'call' && step.status === 'ok'));
  return `"${shortName(step)}"${isNamed ? ` (${summary})` : ''}`;
}

function endingOf(node: StepNode): string {
  return `${STATUS_VERBS[node.step.status]}${node.step.status === 'ok' ? '' : detailOf(node)}`;
}

function detailOf({ step, traits }: StepNode): string {
  const { call, span, summary, key } = step;
  const code = [...traits.values()].find((trait) => trait.type === 'error')?.value;
  const details = call
    ? [call.exitCode ? `exit code ${call.exitCode}` : call.cutShort]
    : code === undefined
      ? [summary && !key.includes(summary) && summary]
      : [code, span?.httpStatus && !code.includes(`${span.httpStatus}`) && `HTTP ${span.httpStatus}`];
  const detail = details.filter(Boolean).join(', ');
  return detail && ` (${detail})`;
}

function endingIfNotOk(node: StepNode, lead: string): string {
  return node.step.status === 'ok' ? '' : `${lead} ${endingOf(node)}`;
}

function quoted(value: string | undefined): string {
  return value === undefined ? NOT_RECORDED : `"${value}"`;
}
