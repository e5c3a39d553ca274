import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromColumn, toColumn } from '../../src/report/columns.ts';
import { depthFirst } from '../../src/report/order.ts';
import { outline } from '../../src/report/outline.ts';
import { formatDuration } from '../../src/common/units.ts';

const stepsWithParents = (parents) =>
  parents.map((parent, index) => ({
    id: `s${index}`,
    parentId: parent < 0 ? undefined : `s${parent}`,
    status: 'ok',
  }));
const anyParents = fc.array(fc.integer({ min: -1, max: 60 }), { minLength: 1, maxLength: 60, size: 'max' });

test('steps come parents first, each once, whatever cycles or missing parents they name', () => {
  fc.assert(
    fc.property(anyParents, (parents) => {
      const seen = new Set([undefined]);
      for (const step of depthFirst(stepsWithParents(parents))) {
        expect(seen.has(step.parentId)).toBe(true);
        seen.add(step.id);
      }
      expect(seen.size).toBe(parents.length + 1);
    }),
    { seed: 1 },
  );
});

test('siblings keep their order', () => {
  expect(depthFirst(stepsWithParents([2, -1, -1, 1, 2])).map(({ id }) => id)).toEqual([
    's1',
    's3',
    's2',
    's0',
    's4',
  ]);
});

test('an outline shows the diagnosed step and accounts for every other', () => {
  fc.assert(
    fc.property(anyParents, fc.nat(), (parents, pick) => {
      const steps = depthFirst(stepsWithParents(parents));
      const diagnosed = steps[pick % steps.length];
      const rows = outline({ steps, diagnosis: { stepId: diagnosed.id } }, 8);
      expect(rows.map((row) => row.step)).toContain(diagnosed);
      expect(rows.reduce((sum, row) => sum + (row.omitted ?? 1), 0)).toBe(steps.length);
    }),
    { seed: 1 },
  );
});

test('the outline of a very deep chain stays short', () => {
  const steps = depthFirst(stepsWithParents(Array.from({ length: 50_000 }, (_, index) => index - 1)));
  expect(outline({ steps, diagnosis: { stepId: 's49999' } }, 100)).toHaveLength(14);
});

test('columns give back what they were given', () => {
  const item = fc.record(
    { text: fc.string(), flag: fc.boolean() },
    { requiredKeys: [], noNullPrototype: true },
  );
  const number = fc.oneof(fc.maxSafeInteger(), fc.double({ min: 0.1, max: 1e300, noNaN: true }));
  const row = fc.record({ number, items: fc.array(item), item }, { requiredKeys: [], noNullPrototype: true });
  fc.assert(
    fc.property(fc.array(row), (rows) => {
      expect(fromColumn(JSON.parse(JSON.stringify(toColumn(rows))), rows.length)).toEqual(rows);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('columns keep whole numbers exact, however far apart', () => {
  const largest = Math.floor(Number.MAX_SAFE_INTEGER / 4);
  const numbers = [0, 15, -1, 31, 32, 1024, largest, -largest, largest, 1];
  const column = toColumn(numbers);
  expect(column).toHaveProperty('deltas');
  expect(fromColumn(column, numbers.length)).toEqual(numbers);
});

test('columns do not depend on the order of fields, or on fields that are undefined', () => {
  expect(
    JSON.stringify(
      toColumn([
        { b: 1, a: 'x', c: undefined },
        { a: 'y', b: undefined },
      ]),
    ),
  ).toBe(JSON.stringify(toColumn([{ a: 'x', b: 1 }, { a: 'y' }])));
});

test.each([
  [0.44, '0.4 ms'],
  [999.6, '1.0 s'],
  [59_990, '1 min 0 s'],
  [7_380_000, '2 h 3 min'],
])('%d ms reads as %s', (milliseconds, text) => {
  expect(formatDuration(milliseconds)).toBe(text);
});
