// Holds `instructions check` and the report against two real repositories, which SAMPLES has as archives.
import { execFileSync } from 'node:child_process';
import { lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { describeInBrowser, open } from '../support/browser.ts';
import { jsonOf, run, writeHtml } from '../support/command.ts';
import { folderWith } from '../support/files.ts';

/** Every diagnostic, so that a new false alarm fails too, each with words that it must hold. */
const EXPECTED = {
  'pydantic-ai': {
    'over-budget tests/AGENTS.md:257': 'Started in tests/',
    'agent-gap .agents/skills/add-new-model/SKILL.md': 'adding-a-provider-api-feature',
    'near-miss docs/.cursor/rules.mdc': 'docs/.cursor/rules/',
    'agent-gap pydantic_ai_slim/pydantic_ai/capabilities/AGENTS.md': 'toolsets/AGENTS.md',
    'incomplete-list AGENTS.md:136': '.github/workflows/AGENTS.md',
    'duplicate-id agent_docs/code-simplification.md:19': 'agent_docs/documentation.md:17',
  },
  'trigger.dev': {
    'broken-link .cursor/rules/webapp.mdc:35': 'v3/eventRepository/eventRepository.server.ts',
    'moved-path internal-packages/run-engine/CLAUDE.md:28': 'src/engine/locking.ts',
    'missing-path ai/references/repo.md:29': 'references/',
    'one-agent-only apps/supervisor/CLAUDE.md': '10 folders',
    'missing-path docs/CLAUDE.md:48': 'documentation/',
  },
};

describe.each(Object.keys(EXPECTED))('%s', (name) => {
  const sample = join(process.env.SAMPLES, 'corpora', name);
  const facts = JSON.parse(readFileSync(join(sample, 'facts.json'), 'utf8'));

  function unpack() {
    const folder = folderWith();
    execFileSync('tar', ['-xzf', join(sample, facts.archive), '-C', folder]);
    const root = join(folder, facts.input[0]);
    for (const path of readFileSync(join(sample, 'paths.txt'), 'utf8').trimEnd().split('\n')) {
      if (lstatSync(join(root, path), { throwIfNoEntry: false })) continue;
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), '');
    }
    return root;
  }

  test('has its known defects and no others', () => {
    const { stdout } = run(['instructions', 'check', '--root', unpack(), '--no-home', '--format', 'json']);
    const found = JSON.parse(stdout).diagnostics.map(({ code, path, line, message, fix }) => [
      `${code} ${path}${line ? `:${line}` : ''}`,
      `${message} ${fix}`,
    ]);
    expect(found).toEqual(
      Object.entries(EXPECTED[name]).map(([key, words]) => [key, expect.stringContaining(words)]),
    );
  });

  test('has a report that agrees with its facts', () => {
    const { outcome, complete, instructions } = jsonOf('--instructions', unpack());
    expect({ outcome, complete }).toEqual({ outcome: facts.outcome, complete: facts.complete });
    const { files, symlinks } = instructions.snapshot;
    const count = (list, pattern) => list.filter(({ path }) => pattern.test(path)).length;
    expect(facts.counts).toMatchObject({
      agentsMd: count(files, /(^|\/)AGENTS\.md$/),
      claudeMd: count(files, /(^|\/)CLAUDE\.md$/),
      claudeMdSymlinks: count(symlinks, /(^|\/)CLAUDE\.md$/),
      geminiMd: count(files, /(^|\/)GEMINI\.md$/),
      claudeRules: count(files, /\.claude\/rules\//),
      claudeAgents: count(files, /\.claude\/agents\//),
      skills: count(files, /\/SKILL\.md$/),
      skillFolderSymlinks: count(symlinks, /\/skills\/[^/]+$/),
      mdcFiles: count(files, /\.mdc$/),
      copilotInstructions: count(files, /copilot-instructions\.md$/),
    });
  });

  describeInBrowser('in a browser', () => {
    test('shows what it must without scripts', async () => {
      const page = await open(writeHtml('--instructions', unpack()).path, { javaScriptEnabled: false });
      const text = await page.locator('main').textContent();
      expect(facts.mustShow.filter((wanted) => !text.includes(wanted))).toEqual([]);
    });
  });
});
