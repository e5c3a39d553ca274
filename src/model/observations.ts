// What a run's structure proves, beyond how it ended. No sentence here quotes the trace's text.
import { append } from './collections.ts';
import type { Observation, Run, Step } from './report.ts';
import { formatCount, formatDuration, plural } from './units.ts';

const REPEATS_WORTH_TELLING = 3;
const REPEATS_TOLD = 3;
/** How many of the last calls count as "just before the end". */
const LAST_CALLS = 3;
const NAME_CHARACTERS = 80;

/** They concern calls, model responses and turns, so a run without those has none. */
export function observationsOf({ steps }: Pick<Run, 'steps'>): Observation[] {
  const calls = steps.filter((step) => step.kind === 'call');
  const found = [
    ...repeatedFailures(calls),
    lateDenial(calls),
    unanswered(calls),
    compactions(steps),
    whereTimeWent(steps),
    whereTokensWent(steps),
  ];
  return found.filter((observation) => observation !== undefined);
}

function repeatedFailures(calls: readonly Step[]): Observation[] {
  const failures = new Map<string, Step[]>();
  for (const call of calls) {
    if (call.status !== 'failed') continue;
    append(failures, call.key, call);
  }
  return [...failures.values()]
    .filter((group) => group.length >= REPEATS_WORTH_TELLING)
    .sort((a, b) => b.length - a.length)
    .slice(0, REPEATS_TOLD)
    .map((group) =>
      about(
        group.at(-1)!,
        'repeated-failure',
        `${nameOf(group[0]!)} failed ${formatCount(group.length)} times.`,
      ),
    );
}

function lateDenial(calls: readonly Step[]): Observation | undefined {
  const last = calls.slice(-LAST_CALLS);
  const index = last.findLastIndex((call) => call.status === 'refused');
  if (index < 0) return undefined;
  const after = last.length - 1 - index;
  const followers = after === 0 ? 'no call' : `only ${plural(after, 'call')}`;
  return about(
    last[index]!,
    'late-denial',
    `${nameOf(last[index]!)} was refused, and ${followers} followed.`,
  );
}

function unanswered(calls: readonly Step[]): Observation | undefined {
  const open = calls.filter((call) => call.status === 'unfinished');
  const others = open.length > 1 ? `, nor did ${plural(open.length - 1, 'other call')}` : '';
  return open[0] && about(open[0], 'unfinished-call', `${open[0].name} never finished${others}.`);
}

function compactions(steps: readonly Step[]): Observation | undefined {
  const all = steps.filter((step) => step.type === 'compaction');
  const times = all.length === 1 ? 'once' : `${formatCount(all.length)} times`;
  const sentence = `The conversation was compacted ${times}, so later steps did not see all that came before.`;
  return all[0] && about(all.at(-1)!, 'compaction', sentence);
}

/** Among the steps that do their own work, so that a parent's time is not counted again. */
function whereTimeWent(steps: readonly Step[]): Observation | undefined {
  const work = steps.filter(
    (step, index) =>
      step.duration &&
      (step.type === 'model' || (step.kind === 'call' && steps[index + 1]?.parentId !== step.id)),
  );
  if (work.length < REPEATS_WORTH_TELLING) return undefined;
  const totals = new Map<string, number>();
  const groupOf = (step: Step): string => (step.type === 'model' ? 'model responses' : step.name);
  for (const step of work) totals.set(groupOf(step), (totals.get(groupOf(step)) ?? 0) + step.duration!);
  const [group, total] = largest([...totals], ([, duration]) => duration);
  const longest = largest(
    work.filter((step) => groupOf(step) === group),
    (step) => step.duration!,
  );
  const all = work.reduce((sum, step) => sum + step.duration!, 0);
  return about(
    longest,
    'time',
    `The largest share of time went to ${group}: ${formatDuration(total)} of ${formatDuration(all)}, adding up all calls and responses.`,
  );
}

function whereTokensWent(steps: readonly Step[]): Observation | undefined {
  const turns = steps.filter((step) => step.usage && step.kind === 'turn' && step.parentId === undefined);
  const spenders = turns.length > 1 ? turns : steps.filter((step) => step.usage && step.type === 'model');
  const tokensOf = ({ usage }: Step): number => usage!.inputTokens + usage!.outputTokens;
  const all = spenders.reduce((sum, step) => sum + tokensOf(step), 0);
  if (spenders.length < 2 || all === 0) return undefined;
  const most = largest(spenders, tokensOf);
  const peers = plural(spenders.length, spenders === turns ? 'turn' : 'model response');
  return about(
    most,
    'tokens',
    `Of ${peers}, the largest used ${formatCount(tokensOf(most))} of ${formatCount(all)} tokens.`,
  );
}

function largest<T>(items: readonly T[], sizeOf: (item: T) => number): T {
  return items.reduce((best, item) => (sizeOf(item) > sizeOf(best) ? item : best));
}

/** A summary is left out whole when long, because cutting it before it is masked could split a secret. */
function nameOf({ name, summary }: Step): string {
  return summary && summary.length <= NAME_CHARACTERS ? `${name} (${summary})` : name;
}

function about(step: Step, code: string, finding: string): Observation {
  return { code, finding, stepId: step.id };
}
