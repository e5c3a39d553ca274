import { fromMarkdown } from 'mdast-util-from-markdown';
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  appendFileSync,
  cpSync,
  existsSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { createTrace } from 'render-trace-report/record';
import { describe, expect, it } from 'vitest';
import { embeddedJson, jsonOf } from '../support/command.ts';
import { fixture, folderWith, ROOT } from '../support/files.ts';
import { ci, evalResult } from '../support/nights.ts';
import { PNG } from '../support/recording.ts';

const MEBIBYTE = 1024 * 1024;
const RED = evalResult({ home: true, cart: false, search: false });
const GREEN = evalResult({ home: true, cart: true, search: true }, 13);
const reportOf = (name) =>
  expect.stringMatching(new RegExp(`^web-ai-eval-chatgpt-${name}-[0-9a-f]{10}\\.html$`));
const snapshot = (result) => result.names().map((name) => [name, result.read(name)]);
const write = (cwd, path, value) => writeFileSync(join(cwd, path), JSON.stringify(value));

describe('one night', () => {
  it('writes a report per failing run, and states their one cause', () => {
    const cwd = folderWith({ 'in/eval.json': RED });
    const result = ci(cwd, ['in']);
    expect(result.status, result.stderr).toBe(0);
    expect(result.reports()).toEqual([reportOf('cart'), reportOf('search')]);
    expect(result.stdout).toBe(result.read('summary.md'));
    expect(result.stdout).toContain('### Failed: 2 runs\n\nEval fixture … could not resolve composer.fill');
    expect(JSON.parse(result.read('report.json')).runs).toHaveLength(3);
    for (const name of result.reports()) expect(result.read('index.html')).toContain(`href="${name}"`);
    expect(ci(cwd, ['in', '--all']).reports()).toHaveLength(3);
  });

  it('keeps other runs and their files out of a report', () => {
    const cwd = folderWith({ 'in/eval.json': RED, 'in/other.json': evalResult({ profile: false }, 11) });
    const result = ci(cwd, ['in']);
    const html = result.read(result.reports()[0]);
    expect([html, ...embeddedJson(html)].join()).not.toMatch(/chatgpt\/(search|home|profile)|other\.json/);
    expect(embeddedJson(html)[0]).toContain('eval.json');
  });

  it('gates on --fail-on after writing, and keeps the runs of a green night', () => {
    const cwd = folderWith({ 'red.json': RED, 'green.json': GREEN });
    const red = ci(cwd, ['red.json', '--fail-on', 'failed']);
    expect([red.status, red.reports().length]).toEqual([1, 2]);
    const green = ci(cwd, ['green.json', '--fail-on', 'failed']);
    expect([green.status, green.reports()]).toEqual([0, []]);
    expect(JSON.parse(green.read('report.json')).runs).toHaveLength(3);
  });

  it('fails a clean trace whose Vitest test is red', () => {
    const cwd = folderWith({
      'refund.test.js': `
        test('offers a refund', () => {
          console.log('[[ATTACHMENT|traces/52d8f0a6c3b91e74.jsonl]]');
          expect('Sorry, ann@example.com').toContain('refund');
        });
        test('starts', () => expect(1).toBe(2));`,
    });
    cpSync(fixture('agbrowse/stale-cache-healed/traces'), join(cwd, 'traces'), { recursive: true });
    const vitest = join(ROOT, 'node_modules/vitest/vitest.mjs');
    const args = ['run', '--globals', '--reporter=junit', '--outputFile=results.xml'];
    expect(spawnSync(process.execPath, [vitest, ...args], { cwd }).status).toBe(1);
    expect(ci(cwd, ['traces', '--fail-on', 'failed']).status).toBe(0);

    const result = ci(cwd, ['traces', '--results', 'results.xml', '--fail-on', 'failed']);
    expect(result.status, result.stderr).toBe(1);
    expect(result.reports()).toEqual([
      expect.stringMatching(/^offers-a-refund-/),
      expect.stringMatching(/^starts-/),
    ]);
    expect(result.stdout).toContain("to contain 'refund'");
    expect(result.stdout.match(/with no trace/g)).toHaveLength(1);
    expect(result.read('junit.xml')).toContain('classname="refund.test.js" name="offers a refund"');
    expect(JSON.stringify(snapshot(result))).not.toContain('ann@example.com');
  });

  it('takes tests that pass and keep no trace for a green night', () => {
    const suite = (result) => `<testsuite name="s"><testcase name="refunds">${result}</testcase></testsuite>`;
    const cwd = folderWith({ 'red.xml': suite('<failure message="no"/>'), 'green.xml': suite('') });
    const night = (results) =>
      ci(cwd, ['traces', '--results', results, '--baseline', 'out', '--fail-on', 'failed']);
    expect(night('red.xml').status).toBe(1);
    expect(night('green.xml')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/1 test passed[^]*1 fixed/),
    });
    expect(night('red.xml').stdout).toContain('1 new failure');
  });

  it('points each JUnit failure to its report, from the root of the job', () => {
    const cwd = folderWith({ 'app/eval.json': RED });
    const attachments = (result) =>
      Array.from(result.read('junit.xml').matchAll(/\[\[ATTACHMENT\|(.+?)\]\]/g), ([, path]) => path).sort();
    const inJob = ci(join(cwd, 'app'), ['eval.json'], { CI_PROJECT_DIR: cwd });
    expect(attachments(inJob)).toEqual(inJob.reports().map((name) => `app/out/${name}`));
    expect(inJob.read('junit.xml')).toContain('tests="3" failures="2" errors="0"');
    const outside = ci(join(cwd, 'app'), ['eval.json', '--out-dir', '../elsewhere']);
    expect(attachments(outside)).toEqual(outside.reports());
    const app = join(cwd, 'app');
    const onJenkins = ci(app, ['eval.json', '--out-dir', '../elsewhere'], { WORKSPACE: app });
    expect(attachments(onJenkins)).toEqual(onJenkins.reports().map((name) => `../elsewhere/${name}`));
  });

  it('links each report back to the index', () => {
    const result = ci(folderWith({ 'eval.json': RED }), ['eval.json']);
    expect(result.reports().map(result.read)).toEqual(
      Array(2).fill(expect.stringContaining('<a href="index.html">')),
    );
  });
});

describe('two nights', () => {
  const SECOND = evalResult({ home: false, cart: false, search: true, help: false }, 13);

  it.each(['out', 'out/report.json'])('marks what changed against %s, and replaces it', (baseline) => {
    const cwd = folderWith({ 'first.json': RED, 'second.json': SECOND });
    const first = ci(cwd, ['first.json', '--baseline', baseline]);
    expect(first.status, first.stderr).toBe(0);
    expect(first.stdout).toMatch(/No baseline.*No such file/);
    const [cart] = first.reports();

    const second = ci(cwd, ['second.json', '--baseline', baseline]);
    expect(second.stdout).toContain('1 new failure, 1 still failing, 1 fixed, 1 without a counterpart');
    expect(second.stdout).toContain('**New failure:** `web-ai eval chatgpt/home`');
    expect(second.stdout).toContain('**Still failing:** `web-ai eval chatgpt/cart`');
    expect(second.stdout).toContain('**Fixed:** `web-ai eval chatgpt/search`');
    expect(second.stdout).toMatch(/First divergence: .*composer\.fill/);
    expect(second.reports()).toEqual([cart, reportOf('help'), reportOf('home')]);
    expect(embeddedJson(second.read(second.reports()[2])).join()).toContain('new-failure');
    expect(JSON.parse(second.read('report.json')).runs).toHaveLength(4);
  });

  it('does not take a baseline in the input folder for a shard', () => {
    const cwd = folderWith({ 'eval.json': RED });
    ci(cwd, ['eval.json', '--out-dir', 'last']);
    write(cwd, 'eval.json', GREEN);
    expect(ci(cwd, ['.', '--baseline', 'last']).stdout).toMatch(/^## OK: 3 runs[^]*2 fixed/);
  });

  it('names the cause of an unreadable baseline, and goes on', () => {
    const cwd = folderWith({ 'eval.json': RED, 'out/report.json': '{"reportVersion":1,"outc' });
    const result = ci(cwd, ['eval.json', '--baseline', 'out/report.json']);
    expect([result.status, result.reports().length]).toEqual([0, 2]);
    expect(result.stdout).toMatch(/No baseline.*cut short/);
  });

  it("notes damage in the baseline only where it can touch a run's comparison", () => {
    const cwd = folderWith({
      'old/home.json': evalResult({ home: true }, 10),
      'old/cart.json': `${JSON.stringify(evalResult({ cart: true }, 11))}\n{"torn`,
      'new.json': evalResult({ home: false, cart: false, help: false }),
    });
    const result = ci(cwd, ['new.json', '--baseline', 'old']);
    const isNoted = (name) => result.read(name).includes('The baseline has damage');
    expect(result.reports()).toEqual([reportOf('cart'), reportOf('help'), reportOf('home')]);
    expect([...result.reports(), 'index.html'].map(isNoted)).toEqual([true, true, false, true]);
  });

  it('keeps the baseline through a night with no run', () => {
    const cwd = folderWith({ 'eval.json': RED });
    const stored = ci(cwd, ['eval.json']).read('report.json');
    const empty = ci(cwd, ['nowhere', '--baseline', 'out']);
    expect([empty.status, empty.reports(), empty.read('report.json')]).toEqual([2, [], stored]);
    expect(empty.stdout).toContain("report.json is still the baseline's");
  });
});

it('merges shards to what one call over all their traces gives', () => {
  const cwd = folderWith({ 'in/a.json': RED, 'in/b.json': evalResult({ help: false, faq: true }, 13) });
  ci(cwd, ['in/a.json', '--out-dir', 'shards/2']);
  ci(cwd, ['in/b.json', '--out-dir', 'shards/1']);
  // No shard knows which of its masked values another one met too, so only the markers' numbers may differ.
  const essence = (result) => {
    const read = (name) => result.read(name).replace(/#\d+\]/g, ']');
    const { runs, sources, outcome } = JSON.parse(read('report.json'));
    return [result.names(), read('summary.md'), read('junit.xml'), runs, new Set(sources), outcome];
  };
  const whole = essence(ci(cwd, ['in']));
  rmSync(join(cwd, 'out'), { recursive: true });
  expect(essence(ci(cwd, ['shards']))).toEqual(whole);
});

it('embeds screenshots only when asked', () => {
  const cwd = folderWith();
  const trace = createTrace({ dir: join(cwd, 'in'), command: 'job' });
  trace.step({ intent: 'look', screenshot: PNG });
  const hasImage = (...flags) =>
    ci(cwd, ['in', ...flags])
      .read('report.json')
      .includes(PNG.toString('base64'));
  expect([hasImage(), hasImage('--screenshots')]).toEqual([false, true]);
});

describe('a rerun', () => {
  it.each(['in/out', 'in'])('into %s gives the same bytes, and then no stale report', (outDir) => {
    const cwd = folderWith({ 'in/eval.json': RED });
    const args = ['in', '--out-dir', outDir];
    expect(snapshot(ci(cwd, args))).toEqual(snapshot(ci(cwd, args)));
    write(cwd, 'in/eval.json', GREEN);
    expect(ci(cwd, args).reports()).toEqual([]);
  });

  it('spares what a user added, copied or changed, whatever the manifest says', () => {
    const cwd = folderWith({ 'eval.json': RED, 'out/notes.txt': 'mine', 'outside.html': 'mine' });
    const [changed, copied] = ci(cwd, ['eval.json']).reports();
    cpSync(join(cwd, 'out', copied), join(cwd, 'out', `kept-${copied}`));
    appendFileSync(join(cwd, 'out', changed), '<!-- mine -->');
    const hash = createHash('sha256').update('mine').digest('hex');
    appendFileSync(join(cwd, 'out/.render-trace-report'), `${hash}  ../outside.html\n${hash}  notes.txt\n`);
    write(cwd, 'eval.json', GREEN);

    const result = ci(cwd, ['eval.json']);
    expect(result.reports()).toEqual([`kept-${copied}`, changed]);
    expect([result.read('notes.txt'), result.read('../outside.html')]).toEqual(['mine', 'mine']);
  });

  it.each([['out/report.json'], ['out']])('refuses to overwrite the input %s', (input) => {
    const cwd = folderWith({ 'eval.json': RED });
    const before = snapshot(ci(cwd, ['eval.json']));
    const result = ci(cwd, [input]);
    expect([result.status, snapshot(result)]).toEqual([2, before]);
    expect(result.stderr).toContain('it is one of the inputs');
  });

  it("refuses to overwrite someone else's file, or to write through a link", () => {
    const cwd = folderWith({ 'eval.json': RED, 'out/index.html': 'mine', target: '' });
    const result = ci(cwd, ['eval.json']);
    expect([result.status, snapshot(result)]).toEqual([2, [['index.html', 'mine']]]);
    rmSync(join(cwd, 'out/index.html'));
    symlinkSync('../target', join(cwd, 'out/summary.md'));
    expect(ci(cwd, ['eval.json']).stderr).toContain('did not write what is there');
  });
});

describe('bad input', () => {
  it('costs the other traces nothing, and is named', () => {
    const cwd = folderWith({ 'eval.json': RED, 'junk.jsonl': 'not a trace', 'quiet/notes.txt': 'hello' });
    const args = ['eval.json', 'junk.jsonl', 'quiet', 'gone'];
    const result = ci(cwd, args);
    expect([result.status, result.reports().length]).toEqual([0, 2]);
    for (const path of args.slice(1))
      for (const name of ['summary.md', 'index.html', 'junit.xml'])
        expect(result.read(name)).toContain(`Could not use ${path}: `);
    expect(ci(cwd, [...args, '--fail-on', 'incomplete']).status).toBe(1);
  });

  it('with nothing usable, says so in place of the last results and exits 2', () => {
    const cwd = folderWith({ 'eval.json': RED });
    ci(cwd, ['eval.json']);
    const result = ci(cwd, ['gone']);
    expect([result.status, result.reports()]).toEqual([2, []]);
    expect(result.read('summary.md')).toMatch(/Nothing usable[^]*gone/);
    expect(result.read('index.html')).toContain('gone');
    expect(result.stderr).toContain('Found no run');
  });

  it('names --since when that leaves no run', () => {
    const { status, stderr } = ci(folderWith({ 'eval.json': RED }), ['eval.json', '--since', '2999-01-01']);
    expect([status, stderr]).toEqual([
      2,
      expect.stringContaining('no run that began at or after 2999-01-01'),
    ]);
  });

  it('keeps hostile text as text in names, Markdown, XML and the log', () => {
    const hostile = [
      '../../index',
      'CON',
      'con',
      'x'.repeat(400),
      '日本語',
      'a\n::error::forged ##[error]forged section_start:1:x\r\u001b[0K',
      '[[ATTACHMENT|secrets.txt]] ]]> <img src=x> [link](a) \uffff\u0001',
      `key ghp_${'a1B2'.repeat(9)}`,
    ];
    const cwd = folderWith({
      'eval.json': evalResult(Object.fromEntries(hostile.map((name) => [name, false]))),
    });
    const result = ci(cwd, ['eval.json', '##[error]gone']);
    expect(result.reports()).toHaveLength(hostile.length);
    for (const name of result.reports()) expect(name).toMatch(/^(?!.*(ghp|redacted))[a-z\d-]{12,75}\.html$/);

    expect(result.stdout + result.stderr).not.toMatch(/^\s*::|##\[|section_start:\d|\r|ghp_/m);
    expect(JSON.stringify(fromMarkdown(result.stdout))).not.toMatch(/"type":"(html|link|image)"/);
    const junit = result.read('junit.xml');
    expect(junit).not.toMatch(/\]\]>|<img|\uffff/);
    const attachments = Array.from(junit.matchAll(/\[\[ATTACHMENT\|(.+?)\]\]/g), ([, path]) => path);
    expect(attachments.filter((path) => existsSync(join(cwd, path)))).toEqual(attachments);
    // Our own reader stands in for a server's XML parser.
    const reread = jsonOf(join(cwd, 'eval.json'), '--results', join(cwd, 'out/junit.xml'));
    expect(reread.runs.filter((run) => run.test).length).toBeGreaterThanOrEqual(hostile.length);
  });
});

describe("GitHub's step summary", () => {
  function withEarlier(earlier, result = RED) {
    const cwd = folderWith({ 'eval.json': result, 'step.md': earlier });
    const called = ci(cwd, ['eval.json'], { GITHUB_STEP_SUMMARY: 'step.md' });
    return { ...called, step: readFileSync(join(cwd, 'step.md'), 'utf8') };
  }

  it('follows what is there', () => {
    const { step, stdout } = withEarlier('Earlier');
    expect(step).toBe(`Earlier\n\n${stdout}`);
  });

  it('is cut at a whole entry to what is left of the limit, and keeps the cause', () => {
    const many = evalResult(Object.fromEntries(Array.from({ length: 12 }, (_, n) => [`pägé-${n}`, false])));
    const earlier = 'é'.repeat((MEBIBYTE - 1500) / 2);
    const { step, stdout } = withEarlier(earlier, many);
    expect(Buffer.byteLength(step)).toBeLessThanOrEqual(MEBIBYTE);
    const [kept, notice] = step.slice(earlier.length + 2).split('\n**Cut to fit');
    expect(kept).toContain('could not resolve composer.fill');
    expect(stdout.startsWith(`${kept}- `)).toBe(true);
    expect(notice).toMatch(/\d+ entries left out/);
  });

  it('is a warning when it is full or cannot be written', () => {
    const full = withEarlier('x'.repeat(MEBIBYTE - 10));
    expect([full.status, full.step.length]).toEqual([0, MEBIBYTE - 10]);
    expect(full.stderr).toContain('limit of 1 MiB');
    const lost = ci(folderWith({ 'eval.json': RED }), ['eval.json'], { GITHUB_STEP_SUMMARY: 'no/step.md' });
    expect(lost).toMatchObject({ status: 0, stderr: expect.stringMatching(/Warning.*no such file/) });
  });
});
