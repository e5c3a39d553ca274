import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cellsOf } from '../../src/components/story/strip-cells.ts';
import { toMarkdown } from '../../src/output/markdown/index.ts';
import { storyBlock } from '../../src/output/markdown/story.ts';
import { abridge } from '../../src/report/story/abridge.ts';
import { jumpsOf, requestsOf } from '../../src/report/story/context.ts';
import { tellStory } from '../../src/report/story/index.ts';
import { hasStory } from '../../src/report/story/moments.ts';
import { reportOfFiles } from '../support/reports.ts';
import {
  edit,
  failingTests,
  falseSuccess,
  passingTests,
  plan,
  read,
  search,
  session,
  shell,
  turn,
} from '../support/story.ts';

const runOf = async (files) => (await reportOfFiles(files)).runs[0];
const linesOf = (run, limit = 20) => storyBlock(run, limit).replace(/ ← .*/g, '').slice(2).split('\n- ');
/** The lines between the prompt and the answer. */
const told = async (...work) => linesOf(await runOf(session([turn('Go.', work)]))).slice(1, -1);
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const stepsOf = (steps) => ({
  transitions: [],
  steps: steps.map((step) => ({
    kind: 'span',
    status: 'ok',
    evidence: [],
    key: step.id,
    name: step.id,
    ...step,
  })),
});

describe('the story', () => {
  test('gives a to-do list no line, and keeps its responses in the context', async () => {
    const work = [plan(), read('src/a.js'), plan(), read('src/b.js'), plan()];
    const run = await runOf(session([turn('Go.', work)], [100, 200, 300, 400, 500, 600]));
    expect(linesOf(run).slice(1, -1)).toEqual(['Read 2 files in `src`']);
    const requests = requestsOf(tellStory(run).moments);
    expect(requests.map(({ after }) => after[0].step.name)).toEqual([
      'Turn 1',
      'TodoWrite',
      'Read',
      'TodoWrite',
      'Read',
      'TodoWrite',
    ]);
  });

  test('folds exploring and a loop, and marks the finding', async () => {
    const markdown = toMarkdown(await reportOfFiles(falseSuccess()));
    expect(markdown).toContain(
      [
        '- Turn 1 · prompt of 27 characters',
        '- Read 2 files in `src/api` · 1 search',
        '- Edited `src/api/cart.js` +1 −1',
        '- Ran `npm test` ×3 · **1 of 3 tests failed**',
      ].join('\n'),
    );
    expect(markdown).toContain('- Answered · 15 characters ← **a false claim of success**');
    expect(markdown).toContain(
      '### 1 file changed\n\n- `src/api/cart.js` +1 −1 · No check passed after its last edit',
    );
  });

  test('keeps a check that passes apart from the same one failing', async () => {
    expect(await told(...times(3, failingTests), passingTests())).toEqual([
      'Ran `npm test` ×3 · **1 of 3 tests failed**',
      'Ran `npm test` · 3 tests passed',
    ]);
  });

  test('tells a cycle in one line, from its third round', async () => {
    const round = () => [read('a.js'), shell('make')];
    expect(await told(...times(3, round).flat())).toEqual([
      'Repeated 2 steps ×3 · 1 read and 1 check · a.js',
    ]);
    expect(await told(...times(2, round).flat())).toHaveLength(4);
  });

  test('tells a check that keeps failing alike in one line, up to the edit that helps', async () => {
    const tries = (count) =>
      times(count, (index) => [read('a.js'), edit('a.js', 'x', `${index}`), failingTests()]).flat();
    expect(await told(failingTests(), ...tries(3), edit('b.js'), passingTests())).toEqual([
      'Ran `npm test` ×4 · **1 of 3 tests failed** · with 3 edits in between: a.js',
      'Edited `b.js` +1 −1',
      'Ran `npm test` · 3 tests passed',
    ]);
    expect(await told(failingTests(), ...tries(1))).toHaveLength(4);
  });

  test('does not call a file checked without saying that a later check failed', async () => {
    const report = await reportOfFiles(
      session([turn('Go.', [edit('a.js'), passingTests(), failingTests()])]),
    );
    expect(toMarkdown(report)).toContain(
      '`a.js` +1 −1 · A check passed after its last edit, then one failed',
    );
  });

  test('adds up the edits of one file, and of no other', async () => {
    expect(await told(edit('a.js'), edit('a.js', 'x', 'y\nz'), edit('b.js'))).toEqual([
      'Edited `a.js` +3 −2 · 2 edits',
      'Edited `b.js` +1 −1',
    ]);
  });

  test('admits the failures among the lines that it leaves out', async () => {
    const work = times(30, (index) => [
      edit(`${index}.js`),
      index % 2 ? failingTests() : passingTests(),
    ]).flat();
    const lines = linesOf(await runOf(session([turn('Go.', work)])));
    expect(lines).toHaveLength(20);
    expect(lines[1]).toBe('… 22 edits and 21 checks, 10 failed');
  });

  test('accounts for every moment once, whole or abridged', async () => {
    const makers = [
      () => read('a.js'),
      () => search('x'),
      () => edit('a.js'),
      failingTests,
      () => shell('date'),
    ];
    await fc.assert(
      fc.asyncProperty(fc.array(fc.constantFrom(...makers), { size: 'medium' }), async (work) => {
        const story = tellStory(
          await runOf(
            session([
              turn(
                'Go.',
                work.map((make) => make()),
              ),
            ]),
          ),
        );
        const abridged = abridge(story, 8);
        expect(abridged.length).toBeLessThanOrEqual(8);
        for (const passages of [story.passages, abridged])
          expect([...passages.map(({ from }) => from), work.length + 2]).toEqual([
            0,
            ...passages.map(({ to }) => to),
          ]);
      }),
      { seed: 1, numRuns: 15 },
    );
  });

  test('leaves out plumbing, nests an inner agent, and tells an error that passes through spans once', () => {
    const agent = (agentName) => ({ span: { agentName, modelCalls: 1 } });
    const run = stepsOf([
      { id: 'POST', status: 'failed' },
      { id: 'planner', parentId: 'POST', ...agent('planner') },
      { id: 'queue', parentId: 'planner', warning: 'parent span missing' },
      { id: 'inner', parentId: 'planner', ...agent('writer') },
      { id: 'chat', parentId: 'inner', type: 'model' },
      { id: 'save', parentId: 'POST', status: 'failed' },
    ]);
    expect(tellStory(run).moments.map(({ step, depth }) => [step.id, depth])).toEqual([
      ['planner', 0],
      ['inner', 0],
      ['chat', 1],
      ['save', 0],
    ]);
    expect(storyBlock(run, 4)).toContain('- Subagent `writer`\n  - chat\n');
    expect(storyBlock(run, 3)).not.toContain('chat');
    expect(hasStory(stepsOf([{ id: 'POST' }]))).toBe(false);
  });

  test('is told of calls nested to any depth', () => {
    const chain = times(20_000, (index) => ({ id: `${index}`, parentId: `${index - 1}`, kind: 'call' }));
    delete chain[0].parentId;
    expect(linesOf(stepsOf(chain))).toEqual(['0 · 19,999 calls']);
  });

  test('of an older report, whose steps have no facts of a call, uses their words', () => {
    const old = (id, more) => ({ id, parentId: 'Turn 1', kind: 'call', ...more });
    const run = stepsOf([
      { id: 'Turn 1', kind: 'turn' },
      old('Read', { type: 'read', files: ['lib/a.js'] }),
      old('View', { type: 'read', files: ['lib/b.js'] }),
      old('Bash', { status: 'failed', summary: 'make, exit code 2' }),
    ]);
    expect(linesOf(run)).toEqual([
      'Turn 1',
      'Read 2 files in `lib`',
      'Bash · **Failed** · make, exit code 2',
    ]);
  });
});

test('checks that share a column of the strip show a failure, and whether the last of them passed', async () => {
  const checks = async (...work) => {
    const { moments } = tellStory(await runOf(session([turn('Go.', work)])));
    return new Map(cellsOf(moments, () => 0)).get('Check');
  };
  expect(await checks(failingTests(), passingTests())).toMatchObject([{ look: 'failed', isMended: true }]);
  expect(await checks(passingTests(), failingTests())).toMatchObject([{ look: 'failed', isMended: false }]);
});

test('a jump of the context is put down to the call before it', async () => {
  const requests = requestsOf(tellStory(await runOf(falseSuccess())).moments);
  const [{ position, rise }] = jumpsOf(requests, 1);
  expect([rise, requests[position].after.map(({ step }) => step.files)]).toEqual([
    5000,
    [['src/api/tax.js']],
  ]);
});
