import fc from 'fast-check';
import { expect, test } from 'vitest';
import { upstreamOf } from '../../src/instructions/queries/upstream.ts';
import { CLAUDE, CODEX, queriesFor, stepsOf } from '../support/queries.ts';

const TWO_ROOTS = {
  'CLAUDE.md': '@backend.md\n\nSee [the style](style.md).\n',
  'AGENTS.md': 'Read [the backend notes](backend.md).\n',
  'backend.md': '@style.md\n',
  'style.md': 'Use tabs.\n',
};

test('gives every root and path, and only a chain of imports is active', () => {
  const answer = queriesFor(TWO_ROOTS).trace(CLAUDE, 'style.md:1');
  expect(answer).toMatchObject({ pathCount: 3, activePathCount: 1, rootCount: 2, activeRootCount: 1 });
  expect(answer.paths.map((path) => [path.active, path.shortest, ...stepsOf(path)])).toEqual([
    [true, false, 'CLAUDE.md:1 includes backend.md', 'backend.md:1 includes style.md'],
    [false, true, 'CLAUDE.md:3 references style.md'],
    [false, true, 'AGENTS.md:1 references backend.md', 'backend.md:1 includes style.md'],
  ]);
  const active = answer.roots.filter((root) => root.active).map(({ id }) => id);
  expect(active).toEqual(expect.arrayContaining(['CLAUDE.md', 'agent:claude']));
  expect(answer.roots.find(({ id }) => id === 'agent:codex')).toMatchObject({
    class: 'activation',
    active: false,
    pathCount: 1,
  });
});

test('another agent has the same paths, and none is active', () => {
  const answer = queriesFor(TWO_ROOTS).trace(CODEX, 'style.md:1');
  expect(answer).toMatchObject({ pathCount: 3, activePathCount: 0, verdict: { summary: 'Never sent' } });
});

test.each([
  ['active', ['CLAUDE.md 2']],
  ['shortest', ['CLAUDE.md 1', 'AGENTS.md 2']],
])('the filter %s narrows the list and keeps the count', (filter, expected) => {
  const answer = queriesFor(TWO_ROOTS).trace(CLAUDE, 'style.md', filter);
  expect(answer.paths.map((path) => `${path.structuralRoot} ${stepsOf(path).length}`)).toEqual(expected);
  expect([answer.pathCount, answer.pathsCappedAt]).toEqual([3, undefined]);
});

test('an entry file that is sent only through an import starts no active path', () => {
  const { paths } = queriesFor({ 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': 'Be brief.\n' }).trace(
    CLAUDE,
    'AGENTS.md:1',
  );
  expect(paths.map(({ structuralRoot, active }) => [structuralRoot, active])).toEqual([
    ['CLAUDE.md', true],
    ['AGENTS.md', false],
  ]);
});

test('counts a billion paths, and lists a hundred', () => {
  const files = { 'CLAUDE.md': '@a1.md\n\n@b1.md\n', 'end.md': 'Use tabs.\n' };
  for (let layer = 1; layer <= 30; layer++) {
    files[`a${layer}.md`] = files[`b${layer}.md`] =
      layer === 30 ? '@end.md\n' : `@a${layer + 1}.md\n\n@b${layer + 1}.md\n`;
  }
  const answer = queriesFor(files).trace(CLAUDE, 'end.md:1');
  expect(answer).toMatchObject({ pathCount: 2 ** 30, activePathCount: 0, pathsCappedAt: 100 });
  expect([answer.paths.length, answer.countsAreLowerBounds]).toEqual([100, undefined]);
});

function crossLinked(count) {
  const names = Array.from({ length: count }, (_, index) => `${index}.md`);
  const links = names.map((name) => `- [more](${name})\n`).join('');
  return queriesFor({
    'AGENTS.md': '[Start](0.md)\n',
    ...Object.fromEntries(names.map((name) => [name, links])),
  });
}

test('counts the paths that pass no file twice, and says when there are too many to count', () => {
  const few = crossLinked(5).trace(CODEX, '1.md');
  expect([few.pathCount, few.paths.length, few.countsAreLowerBounds]).toEqual([16, 16, undefined]);
  expect(crossLinked(30).trace(CODEX, '1.md')).toMatchObject({
    countsAreLowerBounds: true,
    pathsCappedAt: 100,
  });
});

test('on any small graph, the counts and lists equal those of trying every path', () => {
  const file = fc.constantFrom(...'abcdef');
  const property = fc.property(
    fc.array(fc.record({ fromPath: file, toPath: file }), { maxLength: 16, size: 'max' }),
    (edges) => {
      const lengthsFrom = (path, passed) =>
        path === 'a'
          ? [passed.length - 1]
          : edges
              .filter(({ fromPath, toPath }) => fromPath === path && !passed.includes(toPath))
              .flatMap(({ toPath }) => lengthsFrom(toPath, [...passed, toPath]));
      const upstream = upstreamOf('a', (path) =>
        edges.filter(({ fromPath, toPath }) => toPath === path && fromPath !== path),
      );
      for (const start of 'abcdef') {
        const lengths = lengthsFrom(start, [start]);
        expect(upstream.counts.get(start) ?? 0).toBe(lengths.length);
        expect(upstream.listFrom(start, Infinity)).toHaveLength(lengths.length);
        if (lengths.length > 0) expect(upstream.shortestFrom(start)).toHaveLength(Math.min(...lengths));
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('follows a chain of any length', () => {
  const stepsInto = (path) =>
    path === '50000' ? [] : [{ fromPath: String(Number(path) + 1), toPath: path }];
  expect(upstreamOf('0', stepsInto).counts.get('50000')).toBe(1);
});
