// Files that one agent sends together, none ranking above another.
import { groupBy } from '../../common/collections.ts';
import type { InstructionFile } from '../../model/snapshot.ts';
import { describeLocation } from '../../output/wording/report.ts';
import { isInProject, scopeOf } from '../paths.ts';
import type { ResolvedDocument } from '../resolution.ts';
import type { DiagnosticDraft } from './kinds.ts';
import { listSome } from './list-some.ts';
import { isOwn, type CheckedProject } from './project.ts';

/** These head a part of any document, and name no subject on which two could disagree. */
const GENERIC_HEADING =
  /^(?:overview|introduction|summary|purpose|context|background|scope|why|examples?|usage|notes?|references?|resources|see also|related.*|links|rules?|guidelines|instructions|principles|best practices|checklist|good|bad|do|don'?t|(?:anti-)?patterns?|when to .*|(?:claude|agents|gemini)\.md)$/;

export function* findSameScopeClashes({ views, files }: CheckedProject): Iterable<DiagnosticDraft> {
  for (const { agent, documents } of views) {
    const sent = [...documents.values()].filter(
      ({ path, kind, state, active, isEntry }) =>
        isEntry &&
        // Another checkout's file counts when the agent starts in it.
        (active ? isInProject(path) : isOwn(path)) &&
        !files.get(path)!.privacy &&
        ((active && state !== 'cut') || (state === 'on demand' && kind === 'subdirectory')),
    );
    const copiesIn = (peers: ResolvedDocument[]): [InstructionFile, ...InstructionFile[]][] => {
      const written = peers.map(({ path }) => files.get(path)!).filter(({ text }) => text?.trim());
      return [...groupBy(written, bodyOf).values()];
    };
    for (const together of groupBy(sent, (document) => (document.active ? '' : scopeIn(document))).values()) {
      for (const copies of copiesIn(together).filter(({ length }) => length > 1)) {
        const first = copies.find(({ path }) => isOwn(path)) ?? copies[0];
        const others = copies.filter((file) => file !== first).map(({ path }) => path);
        yield {
          code: 'duplicate-file',
          path: first.path,
          message: `The same text is in ${listSome(others)}, so it is sent more than once.`,
          fix: others.every(isOwn) ? 'Keep one of them.' : 'Keep other checkouts outside the project.',
          agents: [agent],
        };
      }
    }
    for (const peers of groupBy(sent, scopeIn).values()) {
      const sections = copiesIn(peers).flatMap(([file]) => sectionsOf(file));
      for (const [first, ...rest] of groupBy(sections, ({ key }) => key).values()) {
        const others = rest.filter(({ body }) => body !== first.body);
        if (others.length === 0) continue;
        yield {
          code: 'same-heading',
          path: first.path,
          line: first.line,
          message: `"${first.title}" has other text at ${listSome(others.map(describeLocation))}. The model gets both, and neither wins.`,
          fix: 'Merge the sections, or give them different headings.',
          agents: [agent],
        };
      }
    }
  }
}

function scopeIn({ path, foundAs = path }: ResolvedDocument): string {
  return scopeOf(foundAs);
}

function bodyOf({ text = '', spans: [first] }: InstructionFile): string {
  return text
    .split('\n')
    .slice(first?.kind === 'front matter' ? first.lineEnd : 0)
    .join('\n')
    .trim();
}

interface Section {
  path: string;
  line: number;
  title: string;
  /** Its heading and those above it, without the file's title. */
  key: string;
  body: string;
}

function sectionsOf({ path, text = '', spans }: InstructionFile): Section[] {
  const lines = text.split('\n');
  const headings = spans.filter(({ kind }) => kind === 'heading');
  const trail: string[] = [];
  return headings.flatMap(({ lineStart, lineEnd, depth = 1 }, index) => {
    const title = (lines[lineStart - 1] ?? '').replace(/^\s*#+/, '').trim();
    trail.length = depth;
    trail[depth - 1] = title.toLowerCase();
    const end = (headings[index + 1]?.lineStart ?? lines.length + 1) - 1;
    const body = lines.slice(lineEnd, end).join(' ').replace(/\s+/g, ' ').trim();
    if (body === '' || GENERIC_HEADING.test(title.toLowerCase())) return [];
    const key = trail
      .slice(index > 0 && depth > 1 && headings[1]?.depth !== 1 ? 1 : 0)
      .filter(Boolean)
      .join('\n');
    return [{ path, line: lineStart, title, key, body }];
  });
}
