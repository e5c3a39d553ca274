import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { fixture } from '../support/files.ts';
import { reportOf } from '../support/reports.ts';

const story = (name, ...parts) =>
  reportOf(parts.length ? parts.map((part) => fixture('agbrowse', name, part)) : fixture('agbrowse', name));
const outline = (run) => run.steps.map((step) => [step.name, step.status, step.summary]);
const culpritOf = (run) => run.steps.find((step) => step.id === run.diagnosis.stepId);
const titled = (holder, title) => holder.evidence.find((evidence) => evidence.title === title);
const factsOf = (holder, title) =>
  Object.fromEntries(titled(holder, title).facts.map((fact) => [fact.label, fact.value]));

test.each(readdirSync(fixture('agbrowse')))('%s is read whole, with unique step ids', async (name) => {
  const report = await story(name);
  expect(report.complete).toBe(true);
  expect(report.sources.filter((source) => source.unknownFields ?? source.unknownKinds)).toEqual([]);
  for (const { steps } of report.runs) expect(new Set(steps.map((step) => step.id)).size).toBe(steps.length);
  expect(JSON.stringify(report)).not.toMatch(/\b01KK[0-9A-Z]{22}|[0-9A-F]{32}"|chatgpt\.com\//);
});

describe('a nightly eval', () => {
  test('is one run for each fixture, and names the broken intents but not the optional one', async () => {
    const { runs } = await story('nightly-eval');
    expect(runs.map((run) => [run.id, run.key, run.outcome])).toEqual([
      ['e41b7a09c25d6f38/chatgpt/baseline', 'web-ai eval chatgpt/baseline', 'ok'],
      ['e41b7a09c25d6f38/chatgpt/compact-layout', 'web-ai eval chatgpt/compact-layout', 'ok'],
      ['e41b7a09c25d6f38/chatgpt/march-redesign', 'web-ai eval chatgpt/march-redesign', 'failed'],
    ]);
    expect(runs[2].diagnosis.finding).toBe(
      'Eval fixture chatgpt/march-redesign could not resolve composer.fill and send.click and failed with eval.target-resolution-failed',
    );
    expect(outline(runs[2]).slice(1)).toEqual([
      ['composer.fill', 'failed', 'required, missing'],
      ['upload.open', 'ok', 'resolved'],
      ['send.click', 'failed', 'required, ambiguous'],
      ['copy.click', 'ok', 'missing'],
    ]);
    expect(culpritOf(runs[2]).name).toBe('composer.fill');
    expect(runs[1].steps[2].warning).toBe('optional intent did not resolve');
  });

  test('says how to supply the result when only the trace is given', async () => {
    const [{ outcome, diagnosis }] = (await story('nightly-eval', 'traces')).runs;
    expect(outcome).toBe('failed');
    expect(diagnosis.finding).toBe(
      'web-ai eval failed; the cause is in the eval result JSON from its stdout, which was not given',
    );
    expect(diagnosis.advice).toContain('--json > eval-result.json');
  });
});

describe('a query that cannot find the composer', () => {
  test.each([[[]], [['traces']], [['stderr.json']]])('shows the resolution once, given %j', async (parts) => {
    const { runs } = await story('composer-not-found', ...parts);
    expect(runs.map((run) => [run.id, run.steps.length])).toEqual([['7c2e90d4b1a85f63', 2]]);
    expect(runs[0].diagnosis.finding).toMatch(
      / on chatgpt could not resolve composer\.fill and failed with provider\.composer-not-visible$/,
    );
    const step = culpritOf(runs[0]);
    expect(step.evidence.map(({ type }) => type).slice(0, 4)).toEqual([
      'error',
      'attempts',
      'facts',
      'change',
    ]);
    expect(step.evidence[1].attempts.map(({ subject, verdict }) => [subject, verdict])).toEqual([
      ['textarea[name="message"]', 'not-visible'],
      ['div[role="textbox"]', 'ambiguous-selector'],
      ['#composer-input', 'no match'],
      ['form textarea[autofocus]', 'no match'],
    ]);
    expect(step.evidence[3].rows).toEqual([{ label: 'Snapshot hash' }]);
    expect(factsOf(step, 'Error details')['Trace id']).toBe('7c2e90d4b1a85f63');
  });

  test('joins its session by time, says so, and leaves the other session out', async () => {
    const report = await story('composer-not-found');
    const [run] = report.runs;
    expect(titled(run, 'Session').facts[0].inferred).toBe(true);
    expect([run.start, run.duration]).toEqual([Date.parse('2026-03-12T09:14:20Z'), undefined]);
    expect(report.sources.map((source) => source.records)).toEqual([1, 1, 2]);
    expect(JSON.stringify(report)).not.toMatch(/earlier-composer|landlord/);
    expect(report.redaction.withheld).toEqual([]);
  });

  test('is one run for each session when the store is all there is', async () => {
    const { runs } = await story('composer-not-found', 'web-ai-sessions.json');
    expect(runs.map((run) => [run.outcome, run.diagnosis?.finding])).toEqual([
      ['failed', 'The chatgpt session could not resolve composer.fill and failed with TARGET_UNRESOLVED'],
      ['ok', undefined],
    ]);
  });
});

describe('a timeout', () => {
  test('takes its code from the store and does not blame the send button, which fell back', async () => {
    const [run] = (await story('answer-timeout')).runs;
    expect(run.diagnosis).toMatchObject({
      finding: 'web-ai query on chatgpt timed out with provider.poll-timeout',
      message: 'no answer arrived before the deadline',
      stepId: 'command',
    });
    expect(outline(run)[2]).toEqual(['send.click', 'ok', 'unresolved']);
    expect(factsOf(run.steps[0], 'Error details')['Retry hint']).toBe('poll-or-resume');
    expect(factsOf(run, 'Command')).toStrictEqual({
      Command: 'web-ai query',
      Provider: 'chatgpt',
      Model: 'thinking',
      Origin: 'https://chatgpt.com',
      'agbrowse version': undefined,
      Commit: undefined,
      Viewport: undefined,
    });
  });

  test.each(['traces', 'stdout.json'])('names the store when given only %s', async (part) => {
    const [{ diagnosis }] = (await story('answer-timeout', part)).runs;
    expect(diagnosis.finding).toMatch(
      /timed out(;| \() ?the error code is in web-ai-sessions\.json, which was not given\)?$/,
    );
    expect(diagnosis.advice).toContain('$BROWSER_AGENT_HOME');
  });
});

test('a policy denial is stopped, not failed', async () => {
  const [run] = (await story('policy-denial')).runs;
  expect([run.outcome, run.steps[0].status]).toEqual(['stopped', 'refused']);
  expect(run.diagnosis.finding).toBe(
    'web-ai send on chatgpt was stopped by the policy rule allowedOrigins (policy.origin-denied)',
  );
});

test('cache hit, miss and stale are inferred from the attempts', async () => {
  const [run] = (await story('stale-cache-healed')).runs;
  expect(run.outcome).toBe('ok');
  expect(run.steps.slice(1).map((step) => titled(step, 'Target').facts.at(-1))).toEqual(
    ['hit', 'miss', 'stale (not-found)'].map((value) => ({ label: 'Cache', value, inferred: true })),
  );
  expect(run.steps[3].summary).toBe('cache stale, healed by css-fallback');
});

test('a timeline and its trace show each action once, and blame the failure that lasted', async () => {
  const report = await story('click-without-effect');
  const [run] = report.runs;
  expect(outline(run)).toEqual([
    ['web-ai send', 'failed', 'error'],
    ['navigate', 'ok', undefined],
    ['composer.fill', 'ok', 'snapshot-ref'],
    ['fill', 'failed', 'composer.fill, value-mismatch'],
    ['fill', 'ok', 'composer.fill'],
    ['send.click', 'ok', 'css-fallback'],
    ['click', 'failed', 'send.click, url-unchanged'],
    ['screenshot', 'ok', undefined],
    ['wait-for-text', 'ok', undefined],
  ]);
  expect(run.steps[3].key).toBe(run.steps[4].key);
  expect(run.duration).toBe(4590);
  expect(run.diagnosis.finding).toBe(
    'web-ai send on chatgpt failed at the click step for send.click with url-unchanged',
  );
  expect(JSON.stringify(report)).not.toMatch(/refund|Dear customer|mira/);
});

describe('send, then watch', () => {
  test('gives the steps to the send, and the hashes of the snapshots around it', async () => {
    const report = await story('send-then-watch');
    const [watch, after, send, before] = report.runs;
    expect(report.runs.map((run) => run.steps.map((step) => step.name))).toEqual([
      ['web-ai watch', 'watch.start', 'watch.tick', 'watch.complete'],
      ['web-ai snapshot'],
      ['web-ai send', 'composer.fill', 'send.click'],
      ['web-ai snapshot'],
    ]);
    const change = titled(send.steps[0], 'Page before and after');
    const [hashBefore, hashAfter] = [before, after].map(
      (run) => factsOf(run.steps[0], 'Snapshot')['DOM hash'],
    );
    expect(change.inferred).toBe(true);
    expect(change.rows[0]).toEqual({ label: 'DOM hash', before: hashBefore, after: hashAfter });
    expect([watch.duration, send.duration]).toEqual([6000, undefined]);
    expect(JSON.stringify(report)).not.toMatch(/Skye|Ask anything|rain jacket/);
  });

  test('does not give them to the watch when the send is missing', async () => {
    const parts = ['traces/d75c18b3e6904fa2.jsonl', 'web-ai-sessions.json'];
    const { runs } = await story('send-then-watch', ...parts);
    expect(runs.map(outline)).toEqual([[['web-ai watch', 'ok', 'complete']]]);
  });
});

test('an MCP log is one run, judged by its last call', async () => {
  const report = await story('mcp-session');
  expect(report.runs).toMatchObject([
    { outcome: 'ok', actor: 'billing-agent', producer: { version: '0.1.22' } },
  ]);
  expect(report.runs[0].steps.map((step) => [step.name, step.kind, step.status, step.parentId])).toEqual([
    ['web-ai mcp-server', 'invocation', 'ok', undefined],
    ['web_ai_snapshot', 'call', 'ok', 'server'],
    ['web_ai_click_ref', 'call', 'failed', 'server'],
    ['web_ai_submit_prompt', 'call', 'ok', 'server'],
    ['composer.fill', 'step', 'ok', 'call-3'],
    ['send.click', 'step', 'ok', 'call-3'],
    ['web_ai_wait_response', 'call', 'ok', 'server'],
  ]);
  expect(JSON.stringify(report)).not.toMatch(/Harlow|payment is due/);
});
