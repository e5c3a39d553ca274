// What a run's structure proves, beyond how it ended. No sentence here quotes the trace's text.
import { append } from '../common/collections.ts';
import type { Observation, Run, Step } from '../model/report.ts';
import { formatCount, formatDuration, plural } from '../common/units.ts';

const REPEATS_WORTH_TELLING = 3;
const REPEATS_TOLD = 3;
/** How many of the last calls count as "just before the end". */
const LAST_CALLS = 3;
const NAME_CHARACTERS = 80;

/** A total, and the first of the steps that added most to it. */
class Sum {
  count = 0;
  total = 0;
  most = -Infinity;
  largest?: Step;

  add(step: Step, amount: number): void {
    this.count++;
    this.total += amount;
    if (amount <= this.most) return;
    this.most = amount;
    this.largest = step;
  }
}

/** What the observations need, from one pass over the steps: a followed run is surveyed at each append. */
class Survey {
  readonly calls: Step[] = [];
  readonly failuresByKey = new Map<string, Step[]>();
  readonly openCalls: Step[] = [];
  readonly compactions: Step[] = [];
  readonly time = new Sum();
  readonly timeByGroup = new Map<string, Sum>();
  readonly turnTokens = new Sum();
  readonly modelTokens = new Sum();

  add(step: Step, next: Step | undefined): void {
    const { kind, type, status, duration, usage } = step;
    if (kind === 'call') {
      this.calls.push(step);
      if (status === 'failed')
        append(this.failuresByKey, step.call ? (step.repeats ?? step.id) : step.key, step);
      if (status === 'unfinished') this.openCalls.push(step);
    }
    if (type === 'compaction') this.compactions.push(step);
    // Only steps that do their own work, so that a parent's time is not counted again.
    if (duration && (type === 'model' || (kind === 'call' && next?.parentId !== step.id))) {
      const group = type === 'model' ? 'model responses' : step.name;
      let sum = this.timeByGroup.get(group);
      if (!sum) this.timeByGroup.set(group, (sum = new Sum()));
      sum.add(step, duration);
      this.time.add(step, duration);
    }
    if (!usage) return;
    const tokens = usage.inputTokens + usage.outputTokens;
    if (kind === 'turn' && step.parentId === undefined) this.turnTokens.add(step, tokens);
    if (type === 'model') this.modelTokens.add(step, tokens);
  }
}

/** They concern calls, model responses and turns, so a run without those has none. */
export function observationsOf({ steps }: Pick<Run, 'steps'>): Observation[] {
  if (!steps.some(({ kind, type }) => kind === 'call' || kind === 'turn' || type !== undefined)) return [];
  const survey = new Survey();
  steps.forEach((step, index) => survey.add(step, steps[index + 1]));
  const found = [
    ...repeatedFailures(survey.failuresByKey),
    lateDenial(survey.calls),
    unanswered(survey.openCalls),
    compactions(survey.compactions),
    whereTimeWent(survey),
    whereTokensWent(survey),
  ];
  return found.filter((observation) => observation !== undefined);
}

function repeatedFailures(failures: ReadonlyMap<string, Step[]>): Observation[] {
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

function unanswered(open: readonly Step[]): Observation | undefined {
  const others = open.length > 1 ? `, nor did ${plural(open.length - 1, 'other call')}` : '';
  return open[0] && about(open[0], 'unfinished-call', `${open[0].name} never finished${others}.`);
}

function compactions(all: readonly Step[]): Observation | undefined {
  const times = all.length === 1 ? 'once' : `${formatCount(all.length)} times`;
  const sentence = `The conversation was compacted ${times}, so later steps did not see all that came before.`;
  return all[0] && about(all.at(-1)!, 'compaction', sentence);
}

function whereTimeWent({ time, timeByGroup }: Survey): Observation | undefined {
  if (time.count < REPEATS_WORTH_TELLING) return undefined;
  const [group, { total, largest }] = [...timeByGroup].reduce((best, each) =>
    each[1].total > best[1].total ? each : best,
  );
  return about(
    largest!,
    'time',
    `The largest share of time went to ${group}: ${formatDuration(total)} of ${formatDuration(time.total)}, adding up all calls and responses.`,
  );
}

function whereTokensWent({ turnTokens, modelTokens }: Survey): Observation | undefined {
  const isByTurn = turnTokens.count > 1;
  const { count, total, most, largest } = isByTurn ? turnTokens : modelTokens;
  if (count < 2 || total === 0) return undefined;
  const peers = plural(count, isByTurn ? 'turn' : 'model response');
  return about(
    largest!,
    'tokens',
    `Of ${peers}, the largest used ${formatCount(most)} of ${formatCount(total)} tokens.`,
  );
}

/** A summary is left out whole when long, because cutting it before it is masked could split a secret. */
function nameOf({ name, call, files, summary = call?.subject ?? files?.[0] }: Step): string {
  return summary && summary.length <= NAME_CHARACTERS ? `${name} (${summary})` : name;
}

function about(step: Step, code: string, finding: string): Observation {
  return { code, finding, stepId: step.id };
}
