// What one agent in use sees and another does not.
import { groupBy } from '../../common/collections.ts';
import { plural } from '../../common/units.ts';
import { AGENTS } from '../agents/index.ts';
import { describeFolder, folderOf, scopeOf } from '../paths.ts';
import { canBeSent, isMainKind, type ResolvedDocument } from '../resolution.ts';
import type { DiagnosticDraft } from './kinds.ts';
import { listSome } from './list-some.ts';
import { isOwn, type CheckedProject, type View } from './project.ts';
import { replacementsIn } from './replacements.ts';

const MAIN_NAMES: Partial<Record<string, string>> = {
  claude: 'CLAUDE.md',
  codex: 'AGENTS.md',
  gemini: 'GEMINI.md',
};

export function* findAgentGaps(project: CheckedProject): Iterable<DiagnosticDraft> {
  for (const view of project.views) {
    if (view.agent === 'claude') yield* switchedOffForClaude(view, project);
    else if (MAIN_NAMES[view.agent]) yield* foldersWithoutFile(view, project);
    if (view.agent === 'codex') yield* importsWithoutEffect(view, project);
    yield* partlySharedSkills(view, project);
  }
}

function* switchedOffForClaude(view: View, project: CheckedProject): Iterable<DiagnosticDraft> {
  const losses = replacementsIn(view, project).flatMap(({ winner: file, loser, isAgentGap }) => {
    const { text } = project.files.get(loser.path)!;
    const isCopy = text !== undefined && file.text?.includes(text.trim());
    const isInSkill = /(?:^|\/)skills\//.test(loser.path);
    if (!isAgentGap || isCopy || isInSkill) return [];
    const winner = view.documents.get(file.path)?.foundAs ?? file.path;
    return [{ loser, winner, hasNeighbour: scopeOf(winner) === scopeOf(loser.foundAs ?? loser.path) }];
  });
  for (const [hasNeighbour, [{ loser, winner }, ...others]] of groupBy(losses, (loss) => loss.hasNeighbour)) {
    const cause = hasNeighbour
      ? `${winner} switches it off and does not import it`
      : `${winner} switches AGENTS.md files off, and this one has no CLAUDE.md beside it`;
    const more =
      others.length > 0 ? ` The same holds for ${listSome(others.map((other) => other.loser.path))}.` : '';
    const each = hasNeighbour
      ? 'Add `@AGENTS.md` to the CLAUDE.md beside each.'
      : 'Beside each, add a CLAUDE.md that holds `@AGENTS.md`.';
    yield {
      code: 'agent-gap',
      path: loser.path,
      message: `Claude Code never gets this file: ${cause}.${more}`,
      fix: more ? each : loser.verdict.fix,
      agents: ['claude'],
    };
  }
}

function* foldersWithoutFile({ agent, documents }: View, project: CheckedProject): Iterable<DiagnosticDraft> {
  const mainFilesOf = (view: View['documents']): ResolvedDocument[] =>
    [...view.values()].filter(
      ({ kind, path, foundAs = path }) =>
        isMainKind(kind) && isOwn(foundAs) && !foundAs.endsWith('.local.md'),
    );
  const scope = ({ path, foundAs = path }: ResolvedDocument): string => scopeOf(foundAs);
  const covered = new Set(mainFilesOf(documents).map(scope));
  const unseen = project.views
    .filter((other) => MAIN_NAMES[other.agent])
    .flatMap((other) => mainFilesOf(other.documents))
    .filter((other) => !covered.has(scope(other)) && !documents.has(other.path))
    .filter((other) => canBeSent(other) || project.outOfReach.has(other.path));
  const folders = [...new Set(unseen.map(scope))].sort();
  if (folders.length === 0) return;
  yield {
    code: 'one-agent-only',
    path: unseen.find((other) => scope(other) === folders[0])!.path,
    message: `${AGENTS[agent].label} has no file in ${plural(folders.length, 'folder')} where another agent has one: ${listSome(folders.map(describeFolder))}.`,
    fix: `To share a file, add a symlink to it named ${MAIN_NAMES[agent]}.`,
    agents: [agent],
  };
}

function* importsWithoutEffect({ documents }: View, { files }: CheckedProject): Iterable<DiagnosticDraft> {
  for (const { path, kind } of documents.values()) {
    const imports = files
      .get(path)!
      .imports?.filter(({ target }) => target?.endsWith('.md') && !documents.has(target));
    if (!imports?.[0] || !isMainKind(kind)) continue;
    yield {
      code: 'one-agent-only',
      path,
      line: imports[0].line,
      message: `Codex has no imports, so it does not get ${listSome([...new Set(imports.map(({ target }) => target!))])}.`,
      fix: 'Move the text that Codex needs into this file.',
      agents: ['codex'],
    };
  }
}

/** Links to most of a folder's skills show that all were meant to be shared. */
function* partlySharedSkills({ agent, documents }: View, project: CheckedProject): Iterable<DiagnosticDraft> {
  const skills = [...project.documents].flatMap(([path, views]) =>
    isOwn(path) && views.some(({ kind }) => kind === 'skill') ? [path] : [],
  );
  const ownNames = new Set([...documents.values()].map(({ command }) => command));
  for (const [folder, paths] of groupBy(skills, (path) => folderOf(folderOf(path)))) {
    const linkedAs = paths.flatMap((path) => documents.get(path)?.foundAs ?? []);
    const unseen = paths.filter((path) => !documents.has(path));
    const names = unseen
      .map((path) => folderOf(path).slice(folder.length + 1))
      .filter((name) => !ownNames.has(name));
    if (names.length === 0 || linkedAs.length < names.length) continue;
    yield {
      code: 'agent-gap',
      path: `${folder}/${names[0]}/SKILL.md`,
      message: `${AGENTS[agent].label} gets ${linkedAs.length} of the ${paths.length} skills in ${folder}/, but not ${listSome(names)}.`,
      fix: `Link ${names.length > 1 ? 'them' : 'it'} from ${folderOf(folderOf(linkedAs[0]!))}/ like the others.`,
      agents: [agent],
    };
  }
}
