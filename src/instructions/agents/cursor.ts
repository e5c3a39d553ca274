// Cursor, as documented: rules U1 to U4. It opens the project root, whatever the working folder.
import { describeFolder, isInProject } from '../paths.ts';
import { rootedMatcher } from './globs.ts';
import { ImportWalk } from './imports.ts';
import type { FileMatch } from './layout.ts';
import type { Candidate } from './ledger.ts';
import {
  atStart,
  invoked,
  listed,
  onRead,
  type Ruling,
  stripping,
  uncertain,
  unlessEmpty,
  untilInvoked,
} from './rulings.ts';
import { mainFile, type Launch } from './launch.ts';

const STRIPPED = { 'front matter': 'Front matter says when a rule applies; only its body is sent.' };

export function loadCursor(launch: Launch): void {
  const { layout, ledger, target } = launch;
  const rulings: [Candidate, Ruling][] = [];

  // U3
  for (const found of layout.findIn('.', ['.cursorrules', 'AGENTS.md'])) {
    rulings.push([mainFile(found, '.'), atStart('U3', 'It lies in the project root.')]);
  }
  for (const found of layout.named(['AGENTS.md'])) {
    const { folder } = found;
    if (folder === '.' || !isInProject(folder)) continue;
    rulings.push([
      mainFile(found, folder),
      onRead('U3', { folder }, target?.startsWith(`${folder}/`) ?? false, target),
    ]);
  }
  for (const rule of layout.matching('\\.cursor/rules/(?:.+/)?([^/]+)\\.mdc')) {
    const candidate: Candidate = { ...rule, kind: 'rule', discovery: 'in a .cursor/rules folder' };
    rulings.push([candidate, stripping(rule.file, ruleRuling(launch, rule), STRIPPED)]);
  }

  const detail = 'An @file in a rule includes that file.';
  const imports = new ImportWalk(launch, {
    agent: 'cursor',
    rule: 'U4',
    maxHops: 1,
    repeats: false,
    detail,
  });
  // The true order is not documented. What is sent at start comes first.
  const isAtStart = ([, { state }]: [Candidate, Ruling]): number => Number(state === 'loaded at start');
  for (const [candidate, ruling] of rulings.sort((a, b) => isAtStart(b) - isAtStart(a))) {
    const final = unlessEmpty(candidate.file, ruling);
    ledger.record(candidate, final);
    imports.follow(candidate, final);
  }
  imports.finish();
}

/** U1 */
function ruleRuling({ target, command }: Launch, { file, folder, stem }: FileMatch): Ruling {
  if (folder !== '.') {
    const reason = `The documented place is the project root, and this rule belongs to ${describeFolder(folder)}.`;
    return uncertain('U1', 'May be sent', reason, 'Move it to .cursor/rules and scope it with globs.');
  }
  const { alwaysApply, globs, hasDescription } = file.frontMatter ?? {};
  if (alwaysApply) return atStart('U1', 'Its front matter says alwaysApply: true.');
  if (command === stem) return invoked('U1', `@${stem}`);
  if (globs)
    return onRead('U1', { folder, globs }, target !== undefined && rootedMatcher(globs)(target), target);
  if (hasDescription) return listed('U1', 'The model gets its description, and may ask for the rest.');
  return untilInvoked('U1', `@${stem}`, 'It has no alwaysApply, globs or description.');
}
