// Text that an agent finds and then loses: to its budget, or to another file.
import { groupBy } from '../../common/collections.ts';
import { baseName, describeFolder } from '../paths.ts';
import { foldersForCodex, foldersWith, viewsByFolder, type FolderView } from './folder-views.ts';
import type { DiagnosticDraft } from './kinds.ts';
import { listSome } from './list-some.ts';
import type { CheckedProject, View } from './project.ts';
import { isPersonal, replacementsIn } from './replacements.ts';

const WITHOUT_GIT =
  ' This assumes a git checkout: the root has no .git, and without one Codex reads the working folder alone.';

export function* findLostText(project: CheckedProject): Iterable<DiagnosticDraft> {
  for (const view of project.views) {
    if (view.agent === 'codex') {
      const views = viewsByFolder(project, 'codex', foldersForCodex(project));
      yield* overBudget(views, project);
      yield* replaced(views, project);
    } else if (view.agent === 'claude') {
      const workdirs = foldersWith(project, (name) => baseName(name) === 'CLAUDE.local.md');
      yield* replaced([view, ...viewsByFolder(project, 'claude', workdirs)], project);
      for (const { path, rule, verdict } of view.documents.values()) {
        if (rule !== 'C21') continue;
        yield { code: 'over-budget', path, message: verdict.reason, fix: verdict.fix, agents: ['claude'] };
      }
    }
  }
}

/** One diagnostic for each place where the budget ends, which also names the files lost after it. */
function* overBudget(
  views: readonly FolderView[],
  { assumesGit }: CheckedProject,
): Iterable<DiagnosticDraft> {
  const cuts = views.flatMap(({ workdir, documents }) => {
    const [first, ...dropped] = [...documents.values()].filter(({ state }) => state === 'cut');
    return first ? [{ workdir, first, dropped }] : [];
  });
  for (const [path, group] of groupBy(cuts, ({ first }) => first.path)) {
    const [{ workdir, first }] = group;
    const dropped = [...new Set(group.flatMap((cut) => cut.dropped.map((document) => document.path)))];
    const after = dropped.length > 0 ? ` Nothing is left for ${listSome(dropped)}.` : '';
    const caveat = assumesGit && workdir !== '.' ? WITHOUT_GIT : '';
    yield {
      code: 'over-budget',
      path,
      line: first.unsent?.[0]?.lineStart ?? 1,
      message: `Started in ${describeFolder(workdir)}, ${first.verdict.reason}${after}${caveat}`,
      fix: first.verdict.fix,
      agents: ['codex'],
    };
  }
}

function* replaced(views: readonly View[], project: CheckedProject): Iterable<DiagnosticDraft> {
  const losses = views
    .flatMap((view) => replacementsIn(view, project))
    .filter(({ isAgentGap }) => !isAgentGap);
  for (const [winner, group] of groupBy(losses, (loss) => loss.winner)) {
    const [{ agent, loser }] = group;
    const names = listSome([...new Set(group.map((loss) => loss.loser.path))]);
    const isEmpty = winner.spans.length === 0 && !winner.unread;
    const { reason, fix } = loser.verdict;
    if (isEmpty || isPersonal(winner.path)) {
      const message = `This ${isEmpty ? 'empty' : 'personal'} file switches off ${names}.`;
      yield { code: 'switched-off', path: winner.path, message, fix, agents: [agent] };
    } else if (loser.rule !== 'X3' || winner.path.endsWith('.override.md')) {
      // A fallback name is meant to yield to AGENTS.md.
      yield { code: 'shadowed', path: loser.path, message: `Never sent: ${reason}`, fix, agents: [agent] };
    }
  }
}
