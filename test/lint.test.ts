import { ESLint } from 'eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint();

async function brokenRules(file, code) {
  const [{ messages }] = await eslint.lintText(code, { filePath: `src/${file}` });
  return messages.map(({ ruleId }) => ruleId);
}

test.each([
  ['model/a.ts', 'preact'],
  ['model/a.ts', './../input/json.ts'],
  ['formats/codex/a.ts', '../otlp/span.ts'],
  ['formats/codex/a.ts', '../index.ts'],
  ['formats/otlp/a.ts', '../../redact/redactor.ts'],
  ['formats/a.ts', './codex/files.ts'],
  ...['load', 'cli', 'conversation', 'diagnose', 'serve', 'record', 'output', 'viewer'].map((folder) => [
    `${folder}/a.ts`,
    '../formats/codex/files.ts',
  ]),
  ['output/a.ts', '../load/load.ts'],
  ['suite/compare/a.ts', '../../input/json.ts'],
  ['instructions/a.ts', 'fs'],
  ['instructions/agents/a.ts', '../snapshot/disk.ts'],
  ['viewer/a.ts', '../instructions/debugger.ts'],
  ['viewer/a.ts', '../output/html/index.ts'],
  ['record/a.ts', 'yaml'],
  ['unlisted/a.ts', '../model/report.ts'],
])('%s cannot import %s in any way', async (file, name) => {
  const code = `import '${name}'; export * from '${name}'; await import('${name}'); export type A = import('${name}').A;`;
  expect(await brokenRules(file, code)).toEqual(Array(4).fill('layers/imports'));
});

test('a format may import its own files and what all formats share', async () => {
  const code = `import './files.ts'; import '../facts.ts'; import '../../redact/intake.ts';`;
  expect(await brokenRules('formats/otlp/a.ts', code)).toEqual([]);
  expect(await brokenRules('formats/codex/a.ts', code)).toEqual(['adapter-intake/banned']);
});

test.each([
  ['cli/a.ts', 'await import(name)', 'layers/imports'],
  ['viewer/a.tsx', 'source.format === "codex"', 'format-branch/banned'],
  ['formats/codex/a.ts', 'Date.now()', 'clock/banned'],
  ['output/a.ts', 'name.localeCompare(other)', 'locale/banned'],
  ['serve/follow/a.ts', 'draft as Report', 'report-cast/banned'],
  ['serve/a.ts', 'draft as unknown as Report', 'report-cast/banned'],
  ['suite/compare/a.ts', '<Report>draft', 'report-cast/banned'],
  ['suite/ci/a.ts', 'drafts as Promise<Report[]>', 'report-cast/banned'],
  ['load/a.ts', '(draft): draft is Report => draft', 'report-cast/banned'],
  ['instructions/agents/a.ts', 'file.text', 'file-text/banned'],
  ['instructions/a.ts', 'process.cwd()', 'no-restricted-globals'],
])('%s cannot hold %s', async (file, expression, rule) => {
  expect(await brokenRules(file, `export default ${expression};`)).toEqual([rule]);
});

test.each(['export const A = 1;', 'export function a(): void {}'])(
  'the model cannot hold %s',
  async (code) => {
    expect(await brokenRules('model/a.ts', code)).toEqual(['model-value/banned']);
  },
);

test('the rules hold in a page too', async () => {
  const code = `---\nimport '../load/load.ts';\n---\n<p>{Date.now()}</p>`;
  expect(await brokenRules('pages/a.astro', code)).toEqual(['layers/imports', 'clock/banned']);
});
