import type { AgentName, InstructionFile } from '../../model/snapshot.ts';
import { claudeMatcher, claudeScope, copilotMatcher, rootedMatcher } from '../agents/globs.ts';
import { isBelow, join, relative, scopeOf } from '../paths.ts';
import { isUntracked } from './hedges.ts';
import type { DiagnosticDraft } from './kinds.ts';
import { listSome } from './list-some.ts';
import { isOwn, type CheckedProject } from './project.ts';

const WILDCARD = /[*?\\]|\{[^{]*\}|\[[^[]*\]|\([^(]*\)/;

const MATCHERS: Partial<Record<AgentName, typeof rootedMatcher>> = {
  claude: claudeMatcher,
  copilot: copilotMatcher,
};

export function* findUnmatchedGlobs({
  views,
  files,
  paths,
  tree,
}: CheckedProject): Iterable<DiagnosticDraft> {
  const search = new PathSearch(paths);
  for (const { agent, documents } of views) {
    for (const { path, foundAs = path, kind, state } of documents.values()) {
      if (kind !== 'rule' || state !== 'on demand' || !isOwn(foundAs)) continue;
      const file = files.get(path)!;
      const base = agent === 'copilot' ? '.' : scopeOf(foundAs);
      const matches = (glob: string): boolean => {
        const isMatch = (MATCHERS[agent] ?? rootedMatcher)([glob]);
        return search.some(
          literalOf(glob),
          (other) => isBelow(other, base) && isMatch(relative(base, other)),
        );
      };
      const { key, globs } = scopingOf(agent, file);
      const wanted = globs.filter((glob) => !glob.startsWith('!'));
      const line = file.frontMatter?.keys.find(({ name }) => name === key)?.line;
      if (agent === 'claude' && globs.length > 0 && wanted.length === 0) {
        const message = 'Every glob excludes, so no file brings this rule in.';
        const fix = 'Put a glob before them that names the files to cover, such as **/*.ts.';
        yield { code: 'unmatched-glob', path, line, message, fix, agents: [agent] };
        continue;
      }
      const unmatched = wanted.filter((glob) => !isUntracked(glob) && !matches(glob));
      const isDead = unmatched.length === wanted.length;
      // Beside a glob that works, `*.jsx` is foresight. A folder that is not there is a mistake.
      const lacksFolder = (glob: string): boolean =>
        !tree.hasFolder(join(base, glob.split(WILDCARD)[0]!.replace(/[^/]*$/, '')));
      const reported = isDead
        ? unmatched
        : unmatched.filter((glob) => glob.startsWith('./') || lacksFolder(glob));
      if (reported.length === 0) continue;

      const works = reported.flatMap((glob) => [glob.replace(/^\.\//, ''), `**/${glob}`]).find(matches);
      yield {
        code: 'unmatched-glob',
        path,
        line,
        message: `No file matches ${listSome(reported)}${isDead ? ', so no file brings this rule in' : ''}.`,
        fix: works ? `Write ${works}.` : 'Correct the glob, or remove it.',
        agents: [agent],
      };
    }
  }
}

function scopingOf(agent: AgentName, file: InstructionFile): { key: string; globs: string[] } {
  if (agent === 'claude') return { key: 'paths', globs: claudeScope(file) ?? [] };
  const key = agent === 'cursor' ? 'globs' : 'applyTo';
  return { key, globs: file.frontMatter?.[key] ?? [] };
}

/** The longest text that every match must hold. */
function literalOf(glob: string): string {
  const parts = glob.split(WILDCARD).map((part) => part.replace(/^\.?\/|[/@+!]$/g, ''));
  return parts.reduce((longest, part) => (part.length > longest.length ? part : longest));
}

/** Matching is slow, and a search of one long string is fast, so the search picks the paths to match. */
class PathSearch {
  readonly #paths: readonly string[];
  #text?: string;
  #folded?: string;

  constructor(paths: readonly string[]) {
    this.#paths = paths;
  }

  some(literal: string, isMatch: (path: string) => boolean): boolean {
    const text = (this.#text ??= `${this.#paths.join('\0')}\0`);
    const folded = (this.#folded ??= foldCase(text));
    const wanted = foldCase(literal);
    for (let at = folded.indexOf(wanted); at >= 0 && at < text.length;) {
      const end = text.indexOf('\0', at);
      if (isMatch(text.slice(text.lastIndexOf('\0', at) + 1, end))) return true;
      at = folded.indexOf(wanted, end + 1);
    }
    return false;
  }
}

/** Keeps every offset: this is the one letter whose lower case is longer. */
function foldCase(text: string): string {
  return text.replaceAll('İ', 'i').toLowerCase();
}
