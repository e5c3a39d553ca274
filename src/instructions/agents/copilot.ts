// GitHub Copilot, as documented: rules P1 to P3. It opens the project root, whatever the working folder.
import { isInProject } from '../paths.ts';
import { rootedMatcher } from './globs.ts';
import type { Match } from './layout.ts';
import { atStart, never, onReadMatching, type Ruling, stripping, uncertain, unlessEmpty } from './rulings.ts';
import { mainFile, type Launch } from './launch.ts';

const MAIN_FILE = '.github/copilot-instructions.md';
const STRIPPED = { 'front matter': 'Front matter says when the file applies; only its body is sent.' };
const DEPENDS = 'Sent by some Copilot products';

export function loadCopilot(launch: Launch): void {
  const { layout, ledger } = launch;
  for (const found of layout.findIn('.', [MAIN_FILE, 'AGENTS.md'])) {
    ledger.record(
      mainFile(found, '.'),
      unlessEmpty(found.file, atStart('P1', 'It applies to the whole repository.')),
    );
  }
  for (const found of layout.named([MAIN_FILE])) {
    if (found.folder !== '.') ledger.record(mainFile(found, found.folder), notAtRoot('P1'));
  }
  for (const found of layout.matching('\\.github/instructions/.+\\.instructions\\.md')) {
    const ruling = stripping(found.file, unlessEmpty(found.file, scopedRuling(launch, found)), STRIPPED);
    ledger.record({ ...found, kind: 'rule', discovery: 'in .github/instructions/' }, ruling);
  }
  recordUncertain(launch);
}

function notAtRoot(rule: string): Ruling {
  return never(rule, 'Copilot reads only the .github folder of the project root.', 'Move it there.');
}

/** P2 */
function scopedRuling({ target }: Launch, { file, folder }: Match): Ruling {
  if (folder !== '.') return notAtRoot('P2');
  const { applyTo, excludesAgent } = file.frontMatter ?? {};
  if (!applyTo) {
    return never(
      'P2',
      'Without applyTo, Copilot does not apply it by itself.',
      'Add `applyTo: "**"`, or a narrower glob.',
    );
  }
  const ruling = onReadMatching(
    'P2',
    applyTo,
    target !== undefined && rootedMatcher(applyTo)(target),
    target,
  );
  if (!ruling.active || !excludesAgent) return ruling;
  return { ...ruling, ...uncertain('P3', DEPENDS, 'Its excludeAgent keeps it from the others.') };
}

/** P3 */
function recordUncertain({ layout, ledger }: Launch): void {
  const nested = uncertain(
    'P3',
    DEPENDS,
    'On github.com the nearest AGENTS.md wins; VS Code ignores nested ones by default.',
  );
  for (const found of layout.named(['AGENTS.md'])) {
    if (found.folder !== '.' && isInProject(found.folder))
      ledger.record(mainFile(found, found.folder), nested);
  }
  const foreign = uncertain(
    'P3',
    DEPENDS,
    "Whether another agent's file is read depends on the product and its settings.",
  );
  for (const found of layout.findIn('.', ['CLAUDE.md', '.claude/CLAUDE.md', 'GEMINI.md'])) {
    ledger.record(mainFile(found, '.'), foreign);
  }
  for (const found of layout.matching('\\.claude/rules/.+\\.md')) {
    if (found.folder === '.')
      ledger.record({ ...found, kind: 'rule', discovery: 'in .claude/rules/' }, foreign);
  }
}
