// Scores the findings on a folder or archive of runs: against a harness's verdicts, which no rule looks at, and
// against each labels.json in it. Usage, after a build: npm run score -- PATH
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type * as Library from '../src/index.ts';
import type { Run } from '../src/model/report.ts';
import { CODES } from '../src/report/codes.ts';

const { readReport } = (await import(new URL('../dist/index.js', import.meta.url).href)) as typeof Library;

/** A label that is not `sure` counts neither for a finding nor against it. */
interface Labels {
  runs: { file: string; labels: { label: string; sure: boolean }[] }[];
}

/** The codes that labels are given for. */
const LABELLED = [
  'false-success',
  'untested-edit',
  'weakened-test',
  'loop',
  'bad-calls',
  'limit',
  'provider-error',
  'gave-up',
];

const findingsOf = ({ observations = [] }: Run): NonNullable<Run['observations']> =>
  observations.filter(({ level }) => level !== 'note');

async function scoreByVerdicts(path: string): Promise<void> {
  const { runs } = await readReport([path]);
  const groups = ['failed', 'passed'].map((status) => runs.filter(({ test }) => test?.status === status));
  const row = (name: string, has: (run: Run) => boolean): void => {
    const counts = groups.map((group) => group.filter(has).length);
    const cells = counts.map(
      (count, side) => `${count} (${Math.round((100 * count) / (groups[side]!.length || 1))}%)`,
    );
    if (counts.some(Boolean)) console.log(`| ${name} | ${cells.join(' | ')} |`);
  };
  console.log(
    `| Finding | Of ${groups[0]!.length} failed | Of ${groups[1]!.length} passed |\n| --- | --- | --- |`,
  );
  row('Any problem', (run) => findingsOf(run).some(({ level }) => level === 'problem'));
  for (const code of CODES)
    for (const level of ['problem', 'caution'])
      row(`\`${code}\` ${level}`, (run) =>
        findingsOf(run).some((each) => each.code === code && each.level === level),
      );
}

async function scoreByLabels(files: readonly string[]): Promise<void> {
  const totals = { sure: 0, found: 0, unlabelled: 0 };
  for (const path of files) {
    const { runs } = await readReport([dirname(path)]);
    for (const { file, labels } of (JSON.parse(readFileSync(path, 'utf8')) as Labels).runs) {
      const own = runs.filter(({ sources }) => sources.some((source) => source.endsWith(file)));
      const codes = new Set(own.flatMap(findingsOf).map(({ code }) => code));
      const sure = labels.filter((each) => each.sure).map(({ label }) => label);
      const missed = sure.filter((code) => !codes.has(code));
      const unlabelled = LABELLED.filter(
        (code) => codes.has(code) && !labels.some(({ label }) => label === code),
      );
      totals.sure += sure.length;
      totals.found += sure.length - missed.length;
      totals.unlabelled += unlabelled.length;
      if (own.length === 0) console.log(`not read: ${file}`);
      for (const code of missed) console.log(`missed ${code}: ${file}`);
      for (const code of unlabelled) console.log(`unlabelled ${code}: ${file}`);
    }
  }
  console.log(
    `Found ${totals.found} of ${totals.sure} sure labels, with ${totals.unlabelled} unlabelled findings.`,
  );
}

const [path] = process.argv.slice(2);
if (path === undefined) throw new Error('Name a folder or archive of runs.');
const names = statSync(path).isDirectory() ? readdirSync(path, { recursive: true, encoding: 'utf8' }) : [];
const labelFiles = names.filter((name) => basename(name) === 'labels.json').sort();
await (labelFiles.length > 0
  ? scoreByLabels(labelFiles.map((name) => join(path, name)))
  : scoreByVerdicts(path));
