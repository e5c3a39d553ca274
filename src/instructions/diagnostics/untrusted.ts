// X9: the files that Codex drops because the user marked a folder as untrusted.
import { unique } from '../../common/collections.ts';
import { userConfigOf } from '../agents/codex.ts';
import { Layout } from '../agents/layout.ts';
import { describeFolder, isBelow, isInProject } from '../paths.ts';
import { foldersForCodex, viewsByFolder } from './folder-views.ts';
import type { DiagnosticDraft } from './kinds.ts';
import { listSome } from './list-some.ts';
import { isOwn, type CheckedProject } from './project.ts';

export function* findUntrusted(project: CheckedProject): Iterable<DiagnosticDraft> {
  const { snapshot, views, files } = project;
  const userConfig = userConfigOf(Layout.of(snapshot));
  const marked = snapshot.settings.find(({ path }) => path === userConfig)?.untrustedFolders;
  if (!marked || !views.some(({ agent }) => agent === 'codex')) return;

  const workdirs = [...foldersForCodex(project), ...marked.filter(isInProject)];
  const losses = viewsByFolder(project, 'codex', workdirs).flatMap(({ workdir, documents }) =>
    [...documents.values()]
      .filter(({ rule, path }) => rule === 'X9' && isOwn(path) && files.get(path)!.spans.length > 0)
      .map((document) => ({ workdir, ...document })),
  );
  if (!losses[0]) return;
  const folders = unique(losses.map(({ workdir }) => workdir));
  const topmost = folders.filter(
    (folder) => !folders.some((other) => other !== folder && isBelow(folder, other)),
  );
  const names = listSome(unique(losses.map(({ path }) => path)));
  yield {
    code: 'switched-off',
    path: userConfig,
    message: `Started in ${listSome(topmost.map(describeFolder))}, Codex finds the project marked as untrusted here, which switches off ${names}.`,
    fix: losses[0].verdict.fix,
    agents: ['codex'],
  };
}
