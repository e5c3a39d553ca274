// A mistyped context gets an answer like any other, so the page says what it could not confirm.
import { AGENTS } from '../../instructions/agents/index.ts';
import { ANY_FILE } from '../../instructions/context.ts';
import { listSome } from '../../instructions/diagnostics/list-some.ts';
import { baseName, folderOf, isInProject } from '../../instructions/paths.ts';
import type { Snapshot } from '../../model/snapshot.ts';
import type { DebuggerState } from './state.ts';

/** A report has no list of the project's files: it knows the folders of instruction files and of what they link to. */
export function knownFolders({ files, symlinks }: Snapshot): Set<string> {
  const folders = new Set(['.']);
  const paths = [
    ...[...files, ...symlinks].map(({ path }) => path),
    ...files.flatMap(({ references }) => references.flatMap(({ target }) => target ?? [])),
  ];
  for (const path of paths.filter(isInProject))
    for (let up = folderOf(path); !folders.has(up); up = folderOf(up)) folders.add(up);
  return folders;
}

export function doubtsAbout(state: DebuggerState): string[] {
  const { target } = state.context;
  const isFolder = target !== undefined && baseName(target) === ANY_FILE;
  return [
    doubtOfWorkdir(state),
    isFolder &&
      `\`${folderOf(target)}/\` is a folder, so this is the answer for any file in it. Name a file to see the rules for its type too.`,
    doubtOfCommand(state),
  ].filter((doubt) => typeof doubt === 'string');
}

function doubtOfWorkdir({
  context: { workdir },
  folders,
  graphIndex,
  run,
}: DebuggerState): string | undefined {
  if (folders.has(workdir) || workdir === run?.session?.workdir) return undefined;
  if (graphIndex.documents.has(workdir)) return `\`${workdir}\` is a file, and an agent starts in a folder.`;
  let parent = folderOf(workdir);
  while (!folders.has(parent)) parent = folderOf(parent);
  const known = [...folders].filter(
    (folder) => folderOf(folder) === parent && !baseName(folder).startsWith('.'),
  );
  const initial = workdir.slice(0, parent === '.' ? 1 : parent.length + 2).toLowerCase();
  const isAlike = (folder: string): number => Number(folder.toLowerCase().startsWith(initial));
  known.sort((a, b) => isAlike(b) - isAlike(a));
  return `This report knows no folder \`${workdir}\`. If there is one, it holds no instruction file, and this is its answer.${offer(known)}`;
}

function doubtOfCommand({ context, graphIndex, queries }: DebuggerState): string | undefined {
  const { command, agent } = context;
  if (
    !command ||
    graphIndex.graph.edges.some(({ from, matched }) => matched && from === `command:${command}`)
  )
    return undefined;
  const others = queries.choices(context).commands.filter((each) => each !== command);
  return `\`${command}\` loads nothing for ${AGENTS[agent].label} here, so this is the answer for no command.${offer(others)}`;
}

function offer(names: readonly string[]): string {
  return names.length > 0 ? ` Known: ${listSome(names.map((name) => `\`${name}\``))}.` : '';
}
