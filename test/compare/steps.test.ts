import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../scripts/bench/random.ts';
import { compareReports } from '../../src/suite/compare/index.ts';
import { stableText } from '../../src/suite/compare/stable-text.ts';
import { describeProvenance } from '../../src/output/wording/comparison.ts';
import { comparisonOf, differing, reportWith, runOf, step, steps } from './build.ts';

const findingOf = (...args) => comparisonOf(...args).divergence.finding;
const turn = (number, names, fields = {}) =>
  step(`Turn ${number}`, { kind: 'turn', key: `turn:${number}`, ...fields }, ...steps(names));
const model = step('Model', { kind: 'step', type: 'model' });

describe('the first divergence', () => {
  test('is the deepest step, not the parents that fail with it', () => {
    const tree = (mark) => [step(`job${mark}`, {}, step('a'), step(`b${mark}`, {}, ...steps(`c d${mark}`)))];
    const { divergence, rows } = comparisonOf(tree(''), tree('!'));
    expect(divergence.finding).toBe('"d" failed; in the baseline it succeeded');
    expect(rows[divergence.row]).toMatchObject({ depth: 2, bad: { id: divergence.stepId, name: 'd' } });
  });

  test.each([
    ['a b c', 'a c!', '"b" is missing; the baseline ran it'],
    ['a b b c', 'a b c!', '"b" is missing; the baseline ran it'],
    ['t e t c', 'e t c!', '"t" is missing; the baseline ran it'],
    ['a b c', 'a b b c!', '"c" failed; in the baseline it succeeded'],
    ['a b c', 'a x c!', '"x" ran where the baseline ran "b"'],
    ['a c', 'a x! c', '"x" is new and failed; the baseline has no such step there'],
    ['a b c', 'a b! b c', '"b" ran more often than in the baseline; an extra try failed'],
    ['a b c', 'a b! b! b c!', '"c" failed; in the baseline it succeeded'],
    ['a b! b c', 'a b c!', '"c" failed; in the baseline it succeeded'],
    ['a b c', 'a b! b!', '"b" failed; in the baseline it succeeded'],
    ['a b', 'a b b!', '"b" is new and failed; the baseline has no such step there'],
    ['a b c', 'b a c!', '"c" failed; in the baseline it succeeded'],
    ['a a a a', 'a! a a a!', '"a" failed; in the baseline it succeeded'],
  ])('of [%s] and [%s]', (good, bad, finding) => {
    expect(findingOf(steps(good), steps(bad))).toBe(finding);
  });

  test('names the selector that stopped matching, even when a fallback healed it', () => {
    const fill = (...attempts) => [
      step('fill', { evidence: [{ type: 'attempts', title: 'Tried', attempts }] }),
    ];
    const selected = (subject) => ({ subject, status: 'ok', verdict: 'selected' });
    const gone = { subject: '#box', status: 'failed', verdict: 'no match' };
    expect(findingOf(fill(selected('#box')), fill(gone, selected('textarea')))).toBe(
      'In "fill", "#box" went from selected to no match',
    );
  });

  test('is the error of a step that broke off, not what it never reached', () => {
    const evidence = [{ type: 'error', title: 'Error', code: 'timeout' }];
    expect(findingOf([step('job', {}, ...steps('a b'))], [step('job!', { evidence }, step('a'))])).toBe(
      '"job" failed (timeout) without reaching "b", which the baseline ran',
    );
  });

  test('is the stop of a loop that ended early, not what it never reached', () => {
    const loop = (names) => [step('loop', { id: 'x' }, ...steps(names))];
    const stop = (state) => ({ stops: [{ event: 9, stepId: 'x', status: 'ok', state }] });
    expect(findingOf(loop('a b'), loop('a'), stop('complete'), stop('max-steps'))).toBe(
      '"loop" stopped as max-steps; in the baseline, as complete',
    );
  });

  test('is the route, when it forked before the steps did', () => {
    const via = (node) => [
      [step('loop', { id: 'x' }, step(node, { firstEvent: 3 }))],
      { transitions: [{ event: 2, to: { node, state: 'ready' }, alternatives: [] }] },
    ];
    const [good, bad] = [via('build'), via('repair')];
    expect(findingOf(good[0], bad[0], good[1], bad[1])).toBe(
      'The route changed: the run went to repair (ready); the baseline went to build (ready)',
    );
  });

  test('is not a query that one side made, nor the position that it saw', () => {
    const seen = (stepId, node) => ({
      transitions: [{ event: 1, stepId, to: { node, state: 'ready' }, alternatives: [] }],
    });
    const good = [step('status', { id: 'query', kind: 'invocation' }), step('build')];
    const bad = [step('build!', { id: 'work', lastEvent: 2 })];
    expect(findingOf(good, bad, seen('query', 'start'), seen('work', 'build'))).toMatch(/^"build" failed/);
    expect(findingOf(good, steps('build'))).toBe('"status" is missing; the baseline ran it');
  });

  test('is the verdict, when only a retry or nothing else differs', () => {
    const failed = { outcome: 'failed' };
    expect(findingOf(steps('a'), steps('a'), {}, failed)).toBe(
      'The verdict flipped from ok to failed, although no step differs',
    );
    expect(findingOf(steps('a'), steps('a! a'), {}, failed)).toMatch(/^The verdict flipped.*only in detail/);
  });

  test('names a changed detail below a step that failed by itself', () => {
    const submit = (value) =>
      step('submit', {
        evidence: [{ type: 'facts', title: 'Confirmed', facts: [{ label: 'Confirmed', value }] }],
      });
    expect(findingOf([step('job', {}, submit('yes'))], [step('job!', {}, submit('no'))])).toBe(
      '"job" failed; in the baseline it succeeded. A detail differs before that. In "submit", "Confirmed" is "no"; in the baseline it was "yes"',
    );
  });

  test('is not the extra response that comes with a retry', () => {
    const calls = (names) => steps(names).flatMap((call) => [model, call]);
    const comparison = comparisonOf(calls('a b c'), calls('a! a b c!'));
    expect(comparison.divergence.finding).toMatch(/^"c" failed/);
    expect(differing(comparison).sort()).toEqual(['added a', 'changed c']);
  });

  test('lies in the try that got as far as the baseline did', () => {
    const bad = [step('loop', { status: 'held' }), step('loop!', {}, ...steps('a b!'))];
    expect(differing(comparisonOf([step('loop', {}, ...steps('a b c'))], bad))).toContain('changed b');
  });

  test('survives the renumbering of turns', () => {
    const good = [turn(1, 'a'), turn(2, 'b'), turn(3, 'c')];
    const bad = [turn(1, 'a!', { status: 'failed' }), turn(2, 'a'), turn(3, 'b'), turn(4, 'c!')];
    expect(differing(comparisonOf(good, bad))).toEqual(['added Turn 1', 'added a', 'changed c']);
    expect(findingOf(good, bad)).toMatch(/^"c" failed/);
  });
});

test.each([
  ['connect to 127.0.0.1:53211 refused', 'connect to 127.0.0.1:40112 refused'],
  ['no /tmp/job-aXbYcZ/out.txt', 'no /tmp/job-QrStUv/out.txt'],
  ['at 2026-03-01T10:00:01.120Z after 950 ms', 'at 2026-03-02T11:30:09.004Z after 1.2 s'],
  ['id 5206e1c2-c2e9-4936-b2a7-39e0a5525a11', 'id 7ec53912-7d7c-4eab-bc73-b5f88d530522'],
  ['123 bytes, sha256:7687e2685bb3a926', '1.5 kB, sha256:977432e3262568bb'],
  ['1,200 tokens in, 35 out', '980 tokens in, 1,041 out'],
  ['[redacted:email#1] at app.js:10:4', '[redacted:email#7] at app.js:12:9'],
])('"%s" is no change from "%s"', (good, bad) => {
  expect(stableText(good)).toBe(stableText(bad));
});

test.each([
  ['exit code 1', 'exit code 2'],
  ['HTTP 429', 'HTTP 503'],
  ['expected 10.5', 'expected 10.6'],
  ['/tmp/job-a/in.txt', '/tmp/job-a/out.txt'],
])('"%s" is a change from "%s"', (good, bad) => {
  expect(stableText(good)).not.toBe(stableText(bad));
});

test('provenance is stated apart, and is no divergence', () => {
  const made = (fixture, commit) => {
    const facts = [
      { label: 'SHA-256', type: 'fixture', value: fixture },
      { label: 'Revision', type: 'commit', value: commit },
    ];
    return { evidence: [{ type: 'facts', title: 'About', facts }] };
  };
  const told = (good, bad) => describeProvenance(comparisonOf([], [], good, bad));
  expect(told(made('a1b2c3d4', 'c0ffee1'), made('e5f6a7b8', 'c0ffee1'))).toBe(
    'The fixture changed. The commit is the same.',
  );
  expect(told(made('a1b2c3d4'), made('a1b2c3d4', 'c0ffee1'))).toBe(
    'The fixture is the same. The commit was not recorded in the baseline.',
  );
  expect(told({}, {})).toBe('Neither a fixture nor a commit was recorded.');
  expect(comparisonOf([], [], made('a'), made('b')).divergence).toBeUndefined();
});

test("the baseline's content stays out, and so does its error text where that is omitted", () => {
  const evidence = [{ type: 'content', title: 'Output', kind: 'output', shape: 'text', text: 'the plot' }];
  const good = reportWith(
    [runOf([step('a!', { message: 'the reason' }, step('b', { evidence }))])],
    {},
    { includeContent: true },
  );
  const bad = (options) => reportWith([runOf(steps('a'))], {}, options);
  expect(JSON.stringify(compareReports(good, bad({})))).toMatch(/^(?!.*the plot).*the reason/);
  expect(JSON.stringify(compareReports(good, bad({ omitMessages: true })))).not.toContain('the reason');
});

describe('for any run', () => {
  function randomTree(random, depth = 0) {
    return Array.from({ length: 1 + Math.floor(random() * 6) }, () =>
      step(
        `t${Math.floor(random() * 4)}`,
        {},
        ...(depth < 3 && random() < 0.4 ? randomTree(random, depth + 1) : []),
      ),
    );
  }
  const listsIn = (list) => [
    list,
    ...list.flatMap(({ children }) => (children.length ? listsIn(children) : [])),
  ];
  const seeds = Array.from({ length: 200 }, (_, index) => index + 1);

  test('other ids and times make no difference', () => {
    for (const seed of seeds) {
      const tree = randomTree(seededRandom(seed));
      const { divergence, rows } = comparisonOf(tree, tree);
      expect([divergence, rows.map(({ type }) => type)], `seed ${seed}`).toEqual([undefined, ['skipped']]);
    }
  });

  test('a retry adds one row, and a later failure is still the divergence', () => {
    for (const seed of seeds) {
      const random = seededRandom(seed);
      const good = randomTree(random);
      const bad = structuredClone(good);
      const lists = listsIn(bad);
      const list = lists[Math.floor(random() * lists.length)];
      const at = Math.floor(random() * list.length);
      const { name } = list[at];
      list.splice(at, 0, step(`${name}!`));
      const comparison = comparisonOf([...good, step('last')], [...bad, step('last!')]);
      expect(differing(comparison), `seed ${seed}`).toEqual([`added ${name}`, 'changed last']);
      expect(comparison.divergence.finding, `seed ${seed}`).toMatch(/^"last" failed/);
    }
  });
});

describe('long runs', () => {
  const random = seededRandom(1);
  const many = (prefix) =>
    Array.from({ length: 10_000 }, () => step(`${prefix}${Math.floor(random() * 30)}`));
  const total = (rows, field) => rows.reduce((sum, row) => sum + (row[field] ?? 0), 0);

  test('show the divergence behind hundreds of retries, and count what the limit hides', () => {
    const good = many('t');
    const bad = good.flatMap((each, index) => (index % 25 ? each : [{ ...each, status: 'failed' }, each]));
    const comparison = comparisonOf([...good, step('last')], [...bad, step('last!')]);
    const { rows, divergence, approximate } = comparison;
    expect([rows[divergence.row].bad.name, approximate]).toEqual(['last', undefined]);
    expect(rows.length).toBeLessThan(1000);
    expect(differing(comparison).length + total(rows, 'differing')).toBe(401);
    expect(rows.filter(({ type }) => type !== 'skipped').length + total(rows, 'count')).toBe(10_401);
  });

  test('say so when they are too unlike to align exactly', () => {
    const { rows, approximate } = comparisonOf(many('t'), many('t'));
    expect(approximate).toBe(true);
    expect(rows.length).toBeLessThan(1000);
  });

  test('may be 5,000 deep', () => {
    const chain = (mark) =>
      Array.from({ length: 4999 }).reduce((inner) => step(`link${mark}`, {}, inner), step(`end${mark}`));
    const { rows, divergence } = comparisonOf([chain('')], [chain('!')]);
    expect(rows[divergence.row]).toMatchObject({ depth: 4999, bad: { name: 'end' } });
  });
});
