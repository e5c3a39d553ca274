import { expect } from 'vitest';

const stepsOf = (report) => report.runs.flatMap((run) => run.steps);
const count = (steps, kind, status?) =>
  steps.filter((step) => step.kind === kind && (status === undefined || step.status === status)).length;
const factsOf = (steps, label) =>
  steps
    .flatMap((step) => step.evidence)
    .flatMap((each) => each.facts ?? [])
    .filter((fact) => fact.label === label);

/** For each format, holds a report against the counts in a sample's facts. */
export const COUNT_CHECKS = {
  'agent-logs'(report, { counts }) {
    const steps = stepsOf(report);
    const ofType = (type) => steps.filter((step) => step.type === type).length;
    const tokens = (side) => report.runs.reduce((sum, run) => sum + (run.usage?.[side] ?? 0), 0);
    const { cachedInputTokens = 0, interruptedCalls = 0, unansweredCalls = 0, ...expected } = counts;
    expect({
      toolCalls: count(steps, 'call'),
      failedCalls: count(steps, 'call', 'failed'),
      deniedCalls: count(steps, 'call', 'refused'),
      subagents: ofType('subagent'),
      compactions: ofType('compaction'),
      spans: steps.length,
      errorSpans: steps.filter((step) => step.status === 'failed').length,
      traces: report.runs.length,
      orphanSpans: steps.filter((step) => step.warning?.includes('parent')).length,
      inputTokens: tokens('inputTokens'),
      outputTokens: tokens('outputTokens'),
    }).toMatchObject(expected);
    expect(tokens('cacheReadTokens')).toBe(cachedInputTokens);
    // A run that used no tokens may say nothing of them, but one that recorded none must not claim zero.
    if (counts.inputTokens === undefined) expect(report.runs.filter((run) => run.usage)).toEqual([]);
    expect(count(steps, 'call', 'unfinished')).toBe(interruptedCalls + unansweredCalls);
  },

  context(report, { counts }) {
    const steps = stepsOf(report);
    expect({
      events: report.sources[0].records,
      changedTransitions: report.runs[0].transitions.length,
      invocations: count(steps, 'invocation'),
      actions: count(steps, 'action'),
      failedActions: count(steps, 'action', 'failed'),
      scopes: count(steps, 'scope'),
    }).toEqual(counts);
  },

  agbrowse(report, { counts }) {
    const steps = stepsOf(report);
    const headlines = report.runs.map((run) => run.diagnosis?.headline).join('\n');
    for (const intent of counts.brokenIntents) expect(report.diagnosis.headline).toContain(intent);
    for (const intent of counts.optionalUnresolvedIntents ?? []) expect(headlines).not.toContain(intent);

    const fixtures = report.runs.filter((run) => run.title.startsWith('web-ai eval'));
    const live = report.runs.filter((run) => !fixtures.includes(run)).flatMap((run) => run.steps);
    expect({
      traceRecords: new Set(report.runs.flatMap((run) => run.traceId ?? [])).size,
      fixtures: fixtures.length,
      fixturesFailed: fixtures.filter((run) => run.outcome === 'failed').length,
      toolCalls: count(steps, 'call'),
      toolErrors: count(steps, 'call', 'failed'),
    }).toEqual({
      traceRecords: counts.traceRecords,
      fixtures: counts.fixtures ?? 0,
      fixturesFailed: counts.fixturesFailed ?? 0,
      toolCalls: counts.toolCalls ?? 0,
      toolErrors: counts.toolErrors ?? 0,
    });
    const resolutions = live.filter((step) => step.kind === 'step');
    const cache = factsOf(resolutions, 'Cache').map(({ value }) => value);
    // An envelope holds a resolver step of its own when no store is given.
    expect(cache).toHaveLength(
      counts.resolverSteps || counts.brokenIntents.length * Number(fixtures.length === 0),
    );
    if (counts.cache) expect(cache.map((value) => value.match(/\w+/)[0])).toEqual(counts.cache);
  },

  governed(report, { counts, runs }) {
    const steps = stepsOf(report);
    expect(counts).toMatchObject({
      runs: report.runs.length,
      calls: count(steps, 'call'),
      allowed: count(steps, 'call', 'ok'),
      held: count(steps, 'call', 'held'),
      refused: count(steps, 'call', 'refused'),
      failed: count(steps, 'call', 'failed'),
      decisions: report.runs.flatMap((run) => run.decisions).length,
      negativeResults: steps.filter((step) => step.kind === 'call' && step.warning).length,
      startingActors: new Set(report.runs.map((run) => run.actor)).size,
    });
    const callsOf = (run) => run.steps.filter((step) => step.kind === 'call').map((step) => step.name);
    expect(report.runs.map((run) => [run.id, run.start, callsOf(run)])).toEqual(
      runs.map((run) => [run.id, run.startMs, run.order]),
    );
  },
};
