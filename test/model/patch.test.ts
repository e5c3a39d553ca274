import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyPatch, patchBetween } from '../../src/report/patch.ts';
import type { ReportData } from '../../src/model/report.ts';
import { run, step } from '../redact/drafts.ts';

const asJson = <T>(value: T): T => JSON.parse(JSON.stringify(value));
const report = (runs: object[], more = {}) => ({ sources: [], runs, ...more }) as unknown as ReportData;
const note = (title: string) => [{ type: 'error' as const, title }];

const word = fc.constantFrom('a', 'b', 'c', 'd');
const maybe = fc.option(word, { nil: undefined });
const few = <T>(item: fc.Arbitrary<T>) => fc.array(item, { maxLength: 5 });
const anyStep = fc.record({ id: word, summary: maybe, evidence: word.map(note) }).map(step);
const anyRun = fc.record({
  id: word,
  actor: maybe,
  sources: few(word),
  evidence: word.map(note),
  steps: few(anyStep),
  stops: few(fc.record({ state: word, code: maybe })),
});
const anyReport = fc.record({
  runs: few(anyRun),
  sources: few(fc.record({ path: word, records: fc.nat(2) })),
  diagnosis: fc.option(fc.record({ runId: word }), { nil: undefined }),
}) as unknown as fc.Arbitrary<ReportData>;

test('a patch that went through JSON turns any report into any other, and changes neither', () => {
  fc.assert(
    fc.property(anyReport, anyReport, (before, after) => {
      const held = asJson(before);
      expect(applyPatch(held, asJson(patchBetween(before, after)))).toStrictEqual(asJson(after));
      expect(held).toStrictEqual(asJson(before));
    }),
    { seed: 7, numRuns: 1000 },
  );
});

test('what changed brings its evidence to a page that has decoded none, and the rest keeps its object', () => {
  const [kept, open] = [step({ id: 'kept' }), step({ id: 'open', evidence: note('step') })];
  const other = run({ id: 'other' });
  const before = report([run({ steps: [kept, open], evidence: note('run') }), other]);
  const after = asJson(before);
  after.runs[0]!.steps[1]!.status = 'ok';
  const page = JSON.parse(JSON.stringify(before, (name, value) => (name === 'evidence' ? undefined : value)));

  const { runs } = applyPatch(page, asJson(patchBetween(before, after)));
  expect(runs[0]!.evidence).toEqual(note('run'));
  expect(runs[0]!.steps[1]).toEqual({ ...open, status: 'ok' });
  expect(runs[0]!.steps[0]).toBe(page.runs[0].steps[0]);
  expect(runs[1]).toBe(page.runs[1]);
});

test('an append to long lists is a small patch', () => {
  const sized = (length: number) => {
    const list = <T>(item: (id: string) => T) => Array.from({ length }, (_, index) => item(`n${index}`));
    const stops = list((stepId) => ({ stepId }));
    const grown = { ...run({ steps: list((id) => step({ id })) }), stops, session: { loads: stops } };
    const files = list((path) => ({ path }));
    return report([...list((id) => run({ id })).reverse(), grown], {
      sources: files,
      instructions: { snapshot: { files } },
    });
  };
  expect(JSON.stringify(patchBetween(sized(2000), sized(2001))).length).toBeLessThan(1200);
});
