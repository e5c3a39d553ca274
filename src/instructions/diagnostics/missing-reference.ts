import { groupBy } from '../../common/collections.ts';
import type { InstructionFile, Reference } from '../../model/snapshot.ts';
import { baseName, folderOf, isBelow, isInProject, join, relative, scopeOf } from '../paths.ts';
import { isMainKind } from '../resolution.ts';
import { castsDoubt, looksUnreal, rulesOut, wordsAround } from './hedges.ts';
import type { DiagnosticDraft } from './kinds.ts';
import { listSome } from './list-some.ts';
import type { CheckedProject } from './project.ts';

const FROM_ROOT = /<(?:root|repo|repo[-_]root|project[-_]root)>\/([\w./-]+)/gi;
const SHARE_EXISTING = 0.75;
const EXTENSION = /[^/.]\.[a-z][a-z\d]{0,7}$/;
/** URLs, packages, import aliases and absolute paths. */
const NOT_A_PROJECT_PATH = /^(?:[@~/#]|[a-z][\w+.-]*:|[\w-]+\.(?:com|org|net|io|dev)\/)/i;

interface Miss {
  code: DiagnosticDraft['code'];
  line: number;
  written: string;
  /** The path that works, written from the same folder. */
  works?: string;
}

/** Links and paths in prose that lead nowhere. */
export function* findMissingReferences(project: CheckedProject): Iterable<DiagnosticDraft> {
  for (const file of project.proseFiles) {
    const misses = missesOf(file, project);
    for (const [written, [first, ...repeats]] of groupBy(misses, (miss) => miss.written)) {
      const { code, line, works } = first;
      const lines = [...new Set(repeats.map((miss) => miss.line))].filter((other) => other !== line);
      const again =
        lines.length > 0
          ? ` (also on ${lines.length > 1 ? 'lines' : 'line'} ${listSome(lines.map(String))})`
          : '';
      yield {
        code,
        path: file.path,
        line,
        message: `${code === 'broken-link' ? 'Links to' : 'Names'} ${written}, which does not exist${again}.`,
        fix: works ? `Write ${works}.` : 'Correct the path, or remove it.',
      };
    }
  }
}

function missesOf(file: InstructionFile, project: CheckedProject): Miss[] {
  const lines = file.text?.split('\n') ?? [];
  const misses = file.references.flatMap((reference) => {
    if (reference.target !== undefined) return [];
    if (reference.kind === 'link') return judgeLink(reference, file, project) ?? [];
    const miss = judgeMention(reference, file, project) ?? judgeListedFolder(reference, file, lines, project);
    if (!miss) return [];
    const words = wordsAround(file, lines, reference.line, reference.written);
    return (miss.works ? rulesOut : castsDoubt)(words) ? [] : miss;
  });

  lines.forEach((content, index) => {
    for (const [, rest] of content.matchAll(FROM_ROOT)) {
      const written = rest!.replace(/(?<!\.)\.+$/, '');
      const path = written.replace(/\/$/, '');
      const line = index + 1;
      if (project.tree.has(path) || looksUnreal(path) || rulesOut(wordsAround(file, lines, line, written)))
        continue;
      misses.push({ code: 'missing-path', line, written: `<root>/${written}` });
    }
  });
  return misses;
}

function judgeLink(
  { line, written }: Reference,
  file: InstructionFile,
  { tree }: CheckedProject,
): Miss | undefined {
  const isFromRoot = written.startsWith('mdc:');
  const link = written.replace(/^mdc:/, '');
  // Without an extension it may be a page of a website.
  if (NOT_A_PROJECT_PATH.test(link) || looksUnreal(link) || !/\.\w+$|\/$/.test(link) || /\.html?$/.test(link))
    return;
  const base = isFromRoot ? '.' : folderOf(file.path);
  const path = join(base, link);
  if (!isInProject(path) || tree.has(path)) return;
  const meantFrom =
    !link.startsWith('.') && link.includes('/') && tree.hasFolder(link.split('/')[0]!) ? '.' : base;
  const moved = tree.findMoved(join(meantFrom, link));
  const works = moved && `${isFromRoot ? 'mdc:' : ''}${relative(meantFrom, moved)}`;
  return { code: 'broken-link', line, written, works };
}

function judgeMention(
  { line, written }: Reference,
  file: InstructionFile,
  project: CheckedProject,
): Miss | undefined {
  const { tree } = project;
  const mention = written.replace(/:.*/, '').replace(/^\.\//, '');
  if (NOT_A_PROJECT_PATH.test(written) || looksUnreal(mention)) return;
  if (!mention.includes('/') || !EXTENSION.test(mention) || tree.hasEnding(mention)) return;

  const bases = [...new Set([folderOf(file.path), scopeOf(file.path), '.'])];
  if (bases.some((base) => tree.has(join(base, mention)))) return;
  // A dependency's or another repository's path starts with a folder that this project lacks.
  const top = /^(?:\.\.\/)*[^/]+/.exec(mention)![0];
  const base = bases.find((folder) => tree.hasFolder(join(folder, top)));
  if (base === undefined) return;
  const path = join(base, mention);
  if (!isInProject(path) || hasOtherExtension(path, project)) return;

  const moved = tree.findMoved(path);
  const views = project.documents.get(file.path) ?? [];
  const kinds = views.map(({ kind }) => kind);
  if (moved && isBelow(moved, join(base, top)) && !isCommonName(path, project)) {
    return { code: 'moved-path', line, written, works: relative(base, moved) };
  }
  // Skills, commands and linked guides are often written for any project, with paths of their own.
  const describesProject = kinds.some((kind) => isMainKind(kind) || kind === 'rule');
  const isOwnFile = kinds.includes('skill') && base === folderOf(file.path);
  if (tree.hasFolder(folderOf(path)) && (describesProject || isOwnFile))
    return { code: 'missing-path', line, written };
}

/** A bare `docs/` could be anyone's, but not in a list of folders whose other entries exist. */
function judgeListedFolder(
  { line, written }: Reference,
  { references }: InstructionFile,
  lines: readonly string[],
  { tree }: CheckedProject,
): Miss | undefined {
  const opensItem = (other: number): boolean => /^\s*[-*] \**`[\w./-]+\/`/.test(lines[other - 1] ?? '');
  if (!opensItem(line) || /`(.*?)`/.exec(lines[line - 1]!)![1] !== written) return;
  if (looksUnreal(written) || tree.hasEnding(join('.', written))) return;
  let [first, last] = [line, line];
  while (opensItem(first - 1)) first--;
  while (opensItem(last + 1)) last++;
  const found = references.filter((other) => other.target && first <= other.line && other.line <= last);
  const existing = new Set(found.map((other) => other.line)).size;
  if (existing >= (last - first + 1) * SHARE_EXISTING) return { code: 'missing-path', line, written };
}

/** TypeScript is imported by the name of its output. */
function hasOtherExtension(path: string, { tree }: CheckedProject): boolean {
  return (
    /\.[cm]?js$/.test(path) && ['ts', 'tsx'].some((extension) => tree.has(path.replace(/js$/, extension)))
  );
}

/** Another `index.ts` is no sign that this one moved. */
function isCommonName(path: string, { tree }: CheckedProject): boolean {
  const name = baseName(path);
  return (
    /^(?:index|main|mod|__init__|readme)\./i.test(name) &&
    !tree.named(name).some((other) => other.toLowerCase() === path.toLowerCase())
  );
}
