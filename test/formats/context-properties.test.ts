import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contextRecords } from '../../scripts/bench/generate/context.ts';
import { context } from '../../src/formats/context/index.ts';
import { SourceLog } from '../../src/input/source-log.ts';
import { Intake } from '../../src/redact/intake.ts';

let seed = 7;
const RECORDS = [...contextRecords(160, () => (seed = (seed * 48271) % 2147483647) / 2147483647)];
const RUNS = { seed: 1, numRuns: 60 };

function fold(records, afterEach = () => {}) {
  const reducer = context.createReducer(new Intake({}));
  const source = new SourceLog('events.jsonl');
  records.forEach((record, index) => {
    reducer.push(record, source, index + 1);
    afterEach(reducer, index);
  });
  return reducer.finish();
}

test('the generated trace is whole, and ends in a failure', () => {
  expect(RECORDS).toHaveLength(160);
  expect(fold(RECORDS)).toMatchObject({ runs: [{ outcome: 'failed' }], remarks: [] });
});

test('whatever is lost or out of order, steps match the events that remain and the loss is reported', () => {
  const bounds = { minLength: 1, maxLength: RECORDS.length - 1 };
  const damaged = fc.oneof(fc.subarray(RECORDS, bounds), fc.shuffledSubarray(RECORDS, bounds));
  fc.assert(
    fc.property(damaged, (records) => {
      const { runs, findings } = fold(records);
      const { steps, transitions } = runs[0];
      const ids = new Set(steps.map(({ id }) => id));
      const count = (items, kind) => items.filter((item) => item.kind === kind).length;
      expect(ids.size).toBe(steps.length);
      expect(steps.filter(({ parentId }) => parentId && !ids.has(parentId))).toEqual([]);
      expect(count(steps, 'invocation')).toBe(new Set(records.map((record) => record.invocation_id)).size);
      expect(count(steps, 'action')).toBe(count(records, 'workflow.action-started'));
      expect(count(steps, 'scope')).toBe(count(records, 'workflow.scope-opened'));
      expect(transitions).toHaveLength(records.filter(({ data }) => data.transition?.changed).length);
      if (records.some((record, index) => record !== RECORDS[index])) expect(findings).not.toEqual([]);
    }),
    RUNS,
  );
});

test('finishing early changes nothing, and step ids survive appends', () => {
  const whole = fold(RECORDS);
  const identities = ({ runs }) => runs[0].steps.map(({ id, key }) => [id, key]);
  fc.assert(
    fc.property(fc.nat(RECORDS.length - 1), (pause) => {
      let early;
      const result = fold(RECORDS, (reducer, index) => index === pause && (early = reducer.finish()));
      expect(result).toEqual(whole);
      expect(early).toEqual(fold(RECORDS.slice(0, pause + 1)));
      expect(identities(early)).toEqual(identities(whole).slice(0, early.runs[0].steps.length));
    }),
    RUNS,
  );
});
