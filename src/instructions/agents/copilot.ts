// GitHub Copilot: rules P1 to P3. It opens the project root, whatever the working folder.
// What its CLI sends beyond the documented rules is uncertain.
import { isInProject } from '../paths.ts';
import { rootedMatcher } from './globs.ts';
import type { FileMatch } from './layout.ts';
import { atStart, never, onRead, type Ruling, stripping, uncertain, unlessEmpty } from './rulings.ts';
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
    if (found.folder !== '.') ledger.record(mainFile(found, found.folder), notAtRoot(found.folder));
  }
  for (const found of layout.matching('\\.github/instructions/.+\\.instructions\\.md')) {
    const ruling = stripping(found.file, unlessEmpty(found.file, scopedRuling(launch, found)), STRIPPED);
    ledger.record({ ...found, kind: 'rule', discovery: 'in .github/instructions/' }, ruling);
  }
  recordUncertain(launch);
}

function notAtRoot(folder: string): Ruling {
  if (!isInProject(folder))
    return never(
      'P1',
      'Copilot reads no .github folder above the project root.',
      'Move it into the project.',
    );
  return uncertain(
    'P3',
    DEPENDS,
    'Copilot CLI reads a .github folder below the project root; the documented place is the root.',
    'Move it there.',
  );
}

/** P2 */
function scopedRuling({ target }: Launch, { file, folder }: FileMatch): Ruling {
  if (folder !== '.') return notAtRoot(folder);
  const { applyTo, excludesAgent } = file.frontMatter ?? {};
  if (!applyTo) {
    return uncertain(
      'P3',
      DEPENDS,
      'Without applyTo, Copilot CLI sends it at start, and VS Code does not apply it by itself.',
      'Add `applyTo: "**"`, or a narrower glob.',
    );
  }
  const isRead = target !== undefined && rootedMatcher(applyTo)(target);
  const ruling = onRead('P2', { folder, globs: applyTo }, isRead, target);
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
  for (const found of layout.named(['CLAUDE.md', '.claude/CLAUDE.md', 'GEMINI.md'])) {
    if (isInProject(found.folder)) ledger.record(mainFile(found, found.folder), foreign);
  }
  for (const found of layout.matching('\\.claude/rules/.+\\.md')) {
    if (isInProject(found.folder))
      ledger.record({ ...found, kind: 'rule', discovery: 'in .claude/rules/' }, foreign);
  }
}
