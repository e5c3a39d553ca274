import type { Import, InstructionFile } from '../../model/snapshot.ts';
import { AGENTS } from '../agents/index.ts';
import { baseName, folderOf, isInProject, isMarkdown, join, relative } from '../paths.ts';
import { canBeSent } from '../resolution.ts';
import { looksUnreal } from './hedges.ts';
import type { DiagnosticDraft } from './kinds.ts';
import { type CheckedProject, type View } from './project.ts';

const TEXT_FILE = /\.(?:mdc?|markdown|txt)$/i;
const DATA_FILE = /\.(?:json|ya?ml|toml)$/;

export function* findBrokenImports(project: CheckedProject): Iterable<DiagnosticDraft> {
  for (const view of project.views) {
    for (const document of view.documents.values()) {
      if (!canBeSent(document)) continue;
      const file = project.files.get(document.path)!;
      for (const found of file.imports ?? []) {
        if (
          found.agent !== view.agent ||
          isBorrowed(view, file.path) ||
          (found.agent === 'copilot' && found.via)
        )
          continue;
        const problem = misspelt(found, file) ?? missing(found, file, project);
        if (problem) yield { ...problem, path: file.path, line: found.line, agents: [view.agent] };
      }
    }
    yield* refused(view);
  }
}

/** Copilot reads a CLAUDE.md too, but its imports are written for Claude. */
function isBorrowed({ agent }: Pick<View, 'agent'>, path: string): boolean {
  return agent === 'copilot' && baseName(path) === 'CLAUDE.md';
}

type Problem = Pick<DiagnosticDraft, 'code' | 'message' | 'fix'>;

function misspelt(
  { outcome, agent, line, written, meant, via }: Import,
  { path, spans }: InstructionFile,
): Problem | undefined {
  // Cursor's syntax is not documented closely enough to call a spelling wrong.
  if (outcome !== 'misspelt' || meant === undefined || agent === 'cursor') return undefined;
  const works = isInProject(meant) ? `@${relative(folderOf(via ?? path), meant)}` : 'a relative path';
  const mayFollowMark = agent === 'gemini' && line === 1 && works === `@${written}`;
  const isInHtml =
    agent === 'claude' &&
    spans.some(({ kind, lineStart, lineEnd }) => kind === 'html' && lineStart <= line && line <= lineEnd);
  const place = isInHtml
    ? 'on a line of its own, with a blank line between it and the HTML tag above'
    : 'with white space on both sides';
  return {
    code: 'broken-import',
    message: `${AGENTS[agent].label} does not read ${written ? `@${written}` : 'this'} as an import of ${meant}.`,
    fix: `Write ${works} ${place}${mayFollowMark ? ', and save the file without a byte-order mark' : ''}.`,
  };
}

/** Any word after an `@` is an import to the agent, so only what is plainly a file's name counts. */
function missing(found: Import, { path }: InstructionFile, { tree }: CheckedProject): Problem | undefined {
  const { outcome, agent, isAttachment, via } = found;
  const written = found.written?.replace(/#.*|[.,;:!?)]{1,8}$/, '');
  // A file in the home folder is there for some people only.
  if (outcome !== 'missing' || !written || /^[~/]/.test(written) || looksUnreal(written)) return undefined;
  const folder = isAttachment ? '.' : folderOf(via ?? path);
  const wanted = join(folder, written);
  const isLoose = isAttachment || agent === 'cursor';
  if (isLoose && (!isMarkdown(written) || tree.hasEnding(written))) return undefined;

  const lacksExtension = /\/|^[A-Z]+$/.test(written) && tree.has(`${wanted}.md`);
  const isInKnownFolder =
    written.includes('/') && /\.\w+$/.test(written) && tree.hasFolder(join(folder, written.split('/')[0]!));
  const isPlainName = !written.includes('/') && DATA_FILE.test(written);
  if (!(
    TEXT_FILE.test(written) ||
    /^\.\.?\//.test(written) ||
    lacksExtension ||
    isInKnownFolder ||
    isPlainName
  )) {
    return undefined;
  }
  // The spelling is right for the real file, so another would break it there.
  if (via !== undefined && tree.has(join(folderOf(path), written))) {
    return {
      code: 'missing-import',
      message: `Read as ${via}, it imports ${wanted}, which does not exist.`,
      fix: `Replace that symlink with a file that holds \`@${relative(folder, path)}\`.`,
    };
  }
  const fromRoot =
    baseName(written) !== written && tree.has(join('.', written)) ? join('.', written) : undefined;
  const moved = lacksExtension ? `${wanted}.md` : (fromRoot ?? tree.findMoved(wanted));
  return {
    code: 'missing-import',
    message: `Imports ${wanted}, which does not exist.`,
    fix:
      moved && moved !== path && isInProject(path)
        ? `Write @${relative(folder, moved)}.`
        : 'Correct the path, or remove the import.',
  };
}

function* refused({ agent, documents, links }: View): Iterable<DiagnosticDraft> {
  for (const { from, to, detail, importFault, fix } of links) {
    if (!importFault || !('path' in from) || isBorrowed({ agent }, from.path)) continue;
    // The file may arrive by another import. Cursor documents no depth limit.
    if (importFault !== documents.get(to)!.importFault || agent === 'cursor') continue;
    const code = importFault === 'too deep' ? 'import-too-deep' : 'refused-import';
    const message = `${AGENTS[agent].label} does not load ${to}. ${detail}`;
    yield { code, ...from, message, fix: fix ?? 'Remove the import.', agents: [agent] };
  }
}
