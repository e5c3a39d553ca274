import { expect, test } from 'vitest';
import { compareReports } from '../../src/suite/compare/index.ts';
import {
  describeDivergence,
  describeTrend,
  describeTrends,
  isIdentical,
} from '../../src/output/wording/comparison.ts';
import { toDiffMarkdown } from '../../src/output/markdown/diff.ts';
import { compared, reportWith, runOf, step, steps } from './build.ts';

const job = (id, fields = {}, names = 'a') => runOf(steps(names), { id, ...fields });
const tested = (key) => ({ test: { key, name: key, status: 'passed', trace: { outcome: 'ok' } } });
const failed = { outcome: 'failed' };
const pairsOf = ({ runs }) =>
  runs.map(({ id, comparison }) =>
    [id, comparison.good?.id, comparison.pairing?.kind].filter(Boolean).join(' '),
  );

test('runs pair by key in any order, and each has its trend', () => {
  const report = compared(
    [
      job('a', { key: 'a' }),
      job('b', { key: 'b', ...failed }),
      job('c', { key: 'c', ...failed }),
      job('d', { key: 'd' }),
    ],
    [
      job('E', { key: 'e' }),
      job('C', { key: 'c', ...failed }),
      job('B', { key: 'b' }),
      job('A', { key: 'a', ...failed }),
    ],
  );
  expect(pairsOf(report)).toEqual(['E', 'C c', 'B b', 'A a']);
  expect(describeTrends(report)).toBe(
    '1 new failure, 1 still failing, 1 fixed, 1 without a counterpart, 1 only in the baseline',
  );
});

test('a test decides before the key, and two different tests never pair', () => {
  const good = [job('x', tested('x')), job('y', tested('y'))];
  expect(
    pairsOf(compared(good, [job('Z', tested('z')), job('X', { key: 'other', ...tested('x') })])),
  ).toEqual(['Z', 'X x']);
});

test('a variant is compared with itself, and with another only if neither is on both sides', () => {
  const of = (id, variant) => job(id, { ...tested('t'), trial: { task: 't', variant } });
  const good = [of('a', 'alpha'), of('b', 'beta')];
  expect(pairsOf(compared(good, [of('B', 'beta'), of('A', 'alpha')]))).toEqual(['B b', 'A a']);
  expect(pairsOf(compared(good, [of('C', 'gamma'), of('A', 'alpha')]))).toEqual(['C b', 'A a']);
  expect(pairsOf(compared([good[0]], [of('C', 'gamma'), of('A', 'alpha')]))).toEqual(['C', 'A a']);
});

test('of several attempts at a task, only a surplus of failures is new', () => {
  const night = (name, outcomes) =>
    outcomes.map((outcome, at) =>
      job(name + at, { ...tested('t'), outcome, trial: { task: 't', attempt: at + 1 } }, name + at),
    );
  const good = night('a', ['ok', 'ok', 'failed']);
  expect(describeTrends(compared(good, night('b', ['failed', 'ok', 'ok'])))).toBe(
    '1 still failing, 2 still OK',
  );
  expect(describeTrends(compared(good, night('b', ['failed', 'failed', 'failed'])))).toBe(
    '2 new failures, 1 still failing',
  );
});

test('a side with tests pairs with a side that has none', () => {
  expect(pairsOf(compared([job('x')], [job('X', tested('x'))]))).toEqual(['X x']);
  expect(pairsOf(compared([job('x', tested('x'))], [job('X')]))).toEqual(['X x']);
});

test('equal keys are told apart by path without dates, then by steps, and it is said', () => {
  const at = (path) => ({ sources: [path] });
  const good = [
    job('x', at('2026-03-01/x.jsonl')),
    job('y', at('2026-03-01/y.jsonl')),
    job('p', {}, 'p'),
    job('q', {}, 'q'),
  ];
  const bad = [
    job('Q', {}, 'q!'),
    job('P', {}, 'p!'),
    job('Y', at('2026-03-02/y.jsonl')),
    job('X', at('2026-03-02/x.jsonl')),
  ];
  expect(pairsOf(compared(good, bad))).toEqual([
    'Q q structure',
    'P p structure',
    'Y y source',
    'X x source',
  ]);
});

test('runs that nothing tells apart stay unpaired', () => {
  const report = compared([job('p', {}, 'p'), job('q', {}, 'q')], [job('R', {}, 'r'), job('S', {}, 's')]);
  expect(pairsOf(report)).toEqual(['R', 'S']);
  expect(isIdentical(report)).toBe(false);
});

test('lone runs with different keys pair only on request', () => {
  const sides = [[job('x', { key: 'x' })], [job('Y', { key: 'y' })]];
  expect(pairsOf(compared(...sides))).toEqual(['Y']);
  expect(pairsOf(compared(...sides, { pairLoneRuns: true }))).toEqual(['Y x one-run']);
});

test('a test that passes without a trace can be fixed, and can newly fail', () => {
  const red = reportWith([job('t', { ...failed, test: { key: 't', name: 't', status: 'failed' } })]);
  const green = reportWith([], { untracedPasses: [{ key: 't' }] });
  expect(compareReports(red, green).baseline).toMatchObject({ unpaired: [], fixed: [{ id: 't' }] });
  expect(compareReports(green, red).runs[0].comparison).toMatchObject({ status: 'new-failure', rows: [] });
});

test('a missing baseline drops the comparisons that were stored', () => {
  const report = compareReports(undefined, compared([job('x')], [job('X')]));
  expect([report.baseline.status, report.runs[0].comparison]).toEqual(['missing', undefined]);
});

const talk = (id, fields = {}) =>
  runOf([step('Turn 1', { kind: 'turn' })], { id, key: 'session', ...fields });

test('sessions that are named after two folders pair by their paths, and those of two tasks do not', () => {
  const named = (id, key, path) => talk(id, { key, sources: [path] });
  const monday = [named('x', 'monday', 'session.jsonl'), named('y', 'refund', 'refund.jsonl')];
  const tuesday = [named('X', 'tuesday', 'session.jsonl'), named('Z', 'cart', 'cart.jsonl')];
  expect(pairsOf(compared(monday, tuesday))).toEqual(['X x source', 'Z']);
});

test('two conversations are a sure pair only by their name, test or id', () => {
  expect(pairsOf(compared([talk('x', { key: 'cart' })], [talk('Y', { key: 'cart' })]))).toEqual(['Y x']);
  expect(pairsOf(compared([talk('x')], [talk('Y')]))).toEqual(['Y x one-run']);
  expect(pairsOf(compared([talk('x')], [talk('x')]))).toEqual(['x x']);
  expect(pairsOf(compared([talk('x', tested('t'))], [talk('Y', tested('t'))]))).toEqual(['Y x']);
});

test('a test with no trace on either side is compared by its message, and no more is claimed', () => {
  const red = (message) => [
    runOf([], { ...failed, test: { key: 't', name: 't', status: 'failed', message } }),
  ];
  const told = (message) => describeDivergence(compared(red('no key'), red(message)).runs[0].comparison);
  expect(told('no key')).toBe('The verdict is the same; there are no steps to compare');
  expect(told('no disk')).toMatch(/^The test failed with another message/);
});

test('a failure with no counterpart leads a diff in which the pairs pass', () => {
  const broken = job('N', { key: 'new', ...failed, diagnosis: { finding: 'It broke', message: 'no disk' } });
  const [heading, section, item] = toDiffMarkdown(compared([job('x')], [job('X', {}, 'a b'), broken])).split(
    '\n\n',
  );
  expect(heading).toContain('1 without a counterpart (1 failing)');
  expect(section).toBe('### Failing, with no counterpart in the baseline');
  expect(item).toContain('It broke: no disk');
});

const trial = (id, variant, names, fields = {}) =>
  job(id, { trial: { task: 'job', variant }, ...tested('job'), ...fields }, names);

test('a task with several variants pairs within each, however alike the steps of two variants are', () => {
  const good = [trial('a', 'small', 'p'), trial('b', 'large', 'q'), trial('c', 'retired', 'r')];
  const bad = [
    trial('A', 'small', 'q'),
    trial('B', 'large', 'p'),
    trial('D', 'new', 'r'),
    trial('E', 'newer', 's'),
  ];
  expect(pairsOf(compared(good, bad))).toEqual(['A a', 'B b', 'D', 'E']);
  expect(pairsOf(compared(good, [trial('A', 'small', 'q')]))).toEqual(['A a']);
});

test('a task with one variant on each side pairs across them', () => {
  expect(pairsOf(compared([trial('a', 'small', 'p')], [trial('B', 'large', 'q')]))).toEqual(['B a']);
});

test('variants that no harness names pair by model, and a run that names none by its path', () => {
  const session = (id, model, path) =>
    runOf(model ? [step('reply', { model })] : [], { id, sources: [`${path}/job.jsonl`] });
  const good = [session('a', 'small', 'one'), session('b', 'large', 'two')];
  const swapped = [session('A', 'small', 'two'), session('B', 'large', 'one')];
  expect(pairsOf(compared(good, swapped))).toEqual(['A a', 'B b']);
  const refused = [session('A', undefined, 'one'), session('B', 'large', 'two')];
  expect(pairsOf(compared(good, refused))).toEqual(['A a', 'B b']);
});

test('a run of a flaky variant is called flaky, and one of a variant that broke a new failure', () => {
  const fails = { outcome: 'failed', test: { ...tested('job').test, status: 'failed' } };
  const good = [trial('a1', 'small', 'p'), trial('a2', 'small', 'q'), trial('b', 'large', 'p')];
  const bad = [trial('A1', 'small', 'p'), trial('A2', 'small', 'q', fails), trial('B', 'large', 'p', fails)];
  const { runs } = compared(good, bad, { isNextNight: true });
  expect(runs.map(({ comparison }) => describeTrend(comparison))).toEqual([
    'Still OK',
    'Flaky',
    'New failure',
  ]);
  expect(runs[1].comparison.status).toBe('new-failure');
});
