import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { DraftReport, DraftRun } from '../../src/model/draft.ts';
import type { Report } from '../../src/model/report.ts';
import { Intake } from '../../src/redact/intake.ts';
import { LiveRedactor } from '../../src/redact/live.ts';
import { redactReport } from '../../src/redact/redact.ts';
import { GITHUB_TOKEN, run, step, withheldOf } from './drafts.ts';

const SECRETS = ['plum-orchard-41', 'quiet harbour 77', 'lantern/meadow+9'];
const IDENTITIES = ['ab12', 'session-5f3a9c'];
const PROMPTS = ['rename the billing module', 'please rename the billing module today', 'fix the tests'];
const PHRASES = [
  ...SECRETS,
  ...IDENTITIES,
  ...PROMPTS,
  GITHUB_TOKEN,
  'quiet\nharbour 77',
  'plum-\u200borchard-41',
  'lantern%2Fmeadow%2B9',
  'ana@example.com',
  'it broke',
];

/** Numbers the markers in the order they appear. */
function renumbered(report: Report): unknown {
  const numbers = new Map<string, number>();
  const json = JSON.stringify(report, (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
  return JSON.parse(
    json.replace(/\[redacted:([\w-]+)#\d+\]/g, (marker, kind) => {
      if (!numbers.has(marker)) numbers.set(marker, numbers.size);
      return `[${kind} ${numbers.get(marker)}]`;
    }),
  );
}

const phrase = fc
  .array(fc.constantFrom(...PHRASES), { minLength: 1, maxLength: 2 })
  .map((all) => all.join(' ; '));
const anyChange = fc.record({
  kind: fc.constantFrom(
    'step',
    'step',
    'step',
    'edit',
    'stop',
    'title',
    'drop',
    'note',
    'secret',
    'identity',
    'prompt',
  ),
  runId: fc.constantFrom('r1', 'r2'),
  pick: fc.nat(20),
  text: phrase,
});

function changed(draft: DraftReport, intake: Intake, { kind, runId, pick, text }): DraftReport {
  const old = draft.runs.find(({ id }) => id === runId) ?? run({ id: runId });
  const others = draft.runs.filter((each) => each !== old);
  const withRun = (fields: Partial<DraftRun>) => ({ ...draft, runs: [{ ...old, ...fields }, ...others] });
  const told = (id: string) =>
    step({
      id,
      [pick % 2 ? 'message' : 'summary']: text,
      evidence:
        pick % 3
          ? [intake.content('Output', 'output', text)]
          : [{ type: 'error', title: 'Error', message: text }],
    });
  if (kind === 'step') return withRun({ steps: old.steps.toSpliced(pick, 0, told(`s${old.steps.length}`)) });
  if (kind === 'edit')
    return withRun({ steps: old.steps.map((each, index) => (index === pick % 3 ? told(each.id) : each)) });
  if (kind === 'stop')
    return withRun({
      stops: [...old.stops, { event: pick, stepId: 's0', status: 'held', state: 'x', message: text }],
    });
  if (kind === 'title') return withRun({ title: text, diagnosis: { finding: 'It failed', message: text } });
  if (kind === 'prompt')
    return withRun({
      withheld: [...(old.withheld ?? []), ...withheldOf('prompt', PROMPTS[pick % 3], intake)],
    });
  if (kind === 'drop') return { ...draft, runs: others };
  if (kind === 'note')
    return {
      ...draft,
      sources: [{ path: 'a', format: 'x', records: pick, damaged: 0, problems: [], notes: [text] }],
    };
  if (kind === 'secret') intake.learnSecrets({ password: SECRETS[pick % 3] });
  else intake.identity(IDENTITIES[pick % 2]!);
  return draft;
}

test('after any changes, the report is that of one redaction, but for the numbers of its markers', () => {
  const anyOptions = fc.record({ includeContent: fc.boolean(), omitMessages: fc.boolean() });
  fc.assert(
    fc.property(anyOptions, fc.array(anyChange, { maxLength: 25, size: 'max' }), (options, changes) => {
      const [intake, live] = [new Intake(options), new LiveRedactor()];
      let draft: DraftReport = { sources: [], runs: [] };
      for (const change of changes) {
        draft = changed(draft, intake, change);
        expect(renumbered(live.update(draft, intake, options))).toEqual(
          renumbered(redactReport(draft, intake, options)),
        );
      }
    }),
    { seed: 7, numRuns: 200 },
  );
}, 60_000);

function follow() {
  const [intake, live] = [new Intake({}), new LiveRedactor()];
  return { intake, update: (...runs: DraftRun[]) => live.update({ sources: [], runs }, intake, {}).runs };
}

test('a value keeps its marker, even when a late secret masks earlier text', () => {
  const { intake, update } = follow();
  const steps = () => [step({ id: 'a', message: 'to ana@example.com' }), step({ id: 'b', name: SECRETS[0] })];
  const other = () => run({ id: 'other', title: GITHUB_TOKEN });
  const before = update(run({ steps: steps() }), other());
  intake.learnSecrets({ password: SECRETS[0] });
  const after = update(
    run({ steps: [step({ id: 'c', message: 'to bo@example.com' }), ...steps()] }),
    other(),
  );

  expect(after[0]!.steps.map(({ name, message }) => message ?? name)).toEqual([
    'to [redacted:email#2]',
    'to [redacted:email#1]',
    '[redacted:secret#1]',
  ]);
  expect(after[1]).toEqual(before[1]);
});

test('a run or step that did not change keeps its object', () => {
  const { update } = follow();
  const [first, other] = [step({ message: 'to ana@example.com' }), run({ id: 'other', title: GITHUB_TOKEN })];
  const before = update(run({ steps: [first] }), other);
  const after = update(run({ steps: [first, step({ id: 's2' })] }), other);
  expect(after[0]!.steps[0]).toBe(before[0]!.steps[0]);
  expect(after[1]).toBe(before[1]);
});

test('a run is worded from all its steps, also those that an earlier update masked', () => {
  const { update } = follow();
  const call = step({ kind: 'call', name: 'Bash', status: 'unfinished' });
  update(run({ steps: [call] }));
  const [ended] = update(run({ steps: [call], ending: { how: 'cut-off', stepId: 's1' } }));
  expect(ended!.diagnosis!.headline).toBe('Bash was called, and no result was recorded.');
});

test('a new prompt, identity or secret that no earlier text holds does not have earlier steps read again', () => {
  const { intake, update } = follow();
  let reads = 0;
  const watched = Object.defineProperty(step(), 'message', {
    enumerable: true,
    get: () => (reads++, 'it broke'),
  });
  update(run({ steps: [watched] }));
  reads = 0;
  intake.identity(IDENTITIES[1]!);
  intake.learnSecrets({ password: SECRETS[0] });
  update(
    run({
      steps: [watched, step({ id: 's2', message: SECRETS[0] })],
      withheld: withheldOf('prompt', PROMPTS),
    }),
  );
  expect(reads).toBe(0);
});

test('an id that arrives late stays apart from one that was cleaned into the same text', () => {
  const { update } = follow();
  update(run({ steps: [step({ id: 'a\u200b' })] }));
  const [grown] = update(run({ steps: [step({ id: 'a\u200b' }), step({ id: 'a' })] }));
  expect(grown!.steps.map(({ id }) => id)).toEqual(['a ~2', 'a']);
});
