// Holds the built command against a folder of samples, each with a facts.json that says what a correct report holds.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { embeddedJson, output, run } from '../support/command.ts';
import { folderWith } from '../support/files.ts';

export function samplesIn(name) {
  const root = join(process.env.SAMPLES, name);
  return readdirSync(root, { recursive: true })
    .filter((path) => basename(path) === 'facts.json')
    .sort()
    .map((path) => ({
      name: dirname(path),
      folder: join(root, dirname(path)),
      facts: JSON.parse(readFileSync(join(root, path), 'utf8')),
    }));
}

export function checkFacts(samples) {
  describe.each(samples.map((sample) => [sample.name, sample]))('%s', (_, { folder, facts }) => {
    const args = [...facts.input, ...(facts.args ?? [])];
    const unrecorded = (facts.unrecorded ?? []).map((name) => name.replace('counts.', ''));
    const recorded = (values) =>
      Object.fromEntries(
        Object.entries(values).filter(([name, value]) => value !== undefined && !unrecorded.includes(name)),
      );

    test('has the outcome, completeness and counts of its facts, and shows what it must', () => {
      const report = JSON.parse(output([...args, '--format', 'json'], { cwd: folder }));
      const { outcome, complete, damaged, refusedCalls, counts, mustShow } = facts;
      expect(measure(report)).toMatchObject(
        recorded({ outcome, complete, damaged, refusedCalls, ...counts }),
      );
      if (facts.findings) checkFindings(report, facts);
      const shown = textsIn(report).join('\n');
      expect(mustShow.filter((text) => !shown.includes(text))).toEqual([]);
    });

    if (facts.mustHide.length > 0)
      test('hides what it must, in every output', () => {
        const leaks = Object.entries(outputsOf(args, folder)).flatMap(([name, text]) =>
          facts.mustHide.filter((hidden) => text.includes(hidden)).map((hidden) => `${name}: ${hidden}`),
        );
        expect(leaks).toEqual([]);
      });
  });
}

/** Each that the file can show is found, and no other is a problem. */
function checkFindings({ runs }, { findings, unrecorded = [] }) {
  const found = runs.flatMap(({ observations = [] }) => observations);
  const shown = findings.filter(
    (code) => !unrecorded.some((name) => ['findings', `findings.${code}`].includes(name)),
  );
  expect(found.map(({ code }) => code)).toEqual(expect.arrayContaining(shown));
  expect(found.filter(({ code, level }) => level === 'problem' && !findings.includes(code))).toEqual([]);
}

function measure({ outcome, complete, runs, sources }) {
  const calls = runs.flatMap(({ steps }) => steps).filter(({ kind }) => kind === 'call');
  const callsThatAre = (wanted) => calls.filter(({ status }) => status === wanted).length;
  const tokens = (side) => runs.reduce((sum, { usage }) => sum + (usage?.[side] ?? 0), 0);
  return {
    outcome,
    complete,
    damaged: sources.reduce((sum, { damaged }) => sum + damaged, 0),
    runs: runs.length,
    toolCalls: calls.length,
    failedCalls: callsThatAre('failed'),
    refusedCalls: callsThatAre('refused'),
    unfinishedCalls: callsThatAre('unfinished'),
    inputTokens: tokens('inputTokens'),
    outputTokens: tokens('outputTokens'),
  };
}

const textsIn = (value) =>
  typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [String(value)];

/** By name: what each command printed, each file that it wrote, and the names of those files. */
function outputsOf(args, cwd) {
  const out = folderWith();
  const commands = {
    page: [...args, '-o', join(out, 'page.html')],
    json: [...args, '--format', 'json'],
    markdown: [...args, '--format', 'markdown'],
    runs: ['runs', ...args, '--io'],
    ci: ['ci', ...args, '--all', '--out-dir', join(out, 'ci')],
  };
  const outputs = {};
  for (const [name, command] of Object.entries(commands)) {
    const { status, stdout, stderr } = run(command, { cwd });
    expect(status, `${name}: ${stderr}`).toBeLessThan(2);
    outputs[name] = stdout + stderr;
  }
  expect(existsSync(join(out, 'ci', 'report.json'))).toBe(true);
  const entries = readdirSync(out, { recursive: true, withFileTypes: true });
  outputs['file names'] = entries.map(({ name }) => name).join('\n');
  for (const entry of entries.filter((each) => each.isFile())) {
    const path = join(entry.parentPath, entry.name);
    const text = readFileSync(path, 'utf8');
    const hasData = text.includes('<script type="application/octet-stream"');
    outputs[path.slice(out.length + 1)] = [text, ...(hasData ? embeddedJson(text) : [])].join('\n');
  }
  return outputs;
}
