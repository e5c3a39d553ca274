// The two dialects in which rules name the files that they cover.
import ignore from 'ignore';
import picomatch from 'picomatch/posix';
import type { InstructionFile } from '../../model/snapshot.ts';
import { ANY_MARKER } from '../../report/markers.ts';

export type Matcher = (path: string) => boolean;

const MAX_EXPANSIONS = 1_000;

/** C8: the globs that scope a Claude rule, or undefined for a rule that always applies. */
export function claudeScope({ frontMatter }: InstructionFile): string[] | undefined {
  return frontMatter?.paths?.some((glob) => glob.replace(/\/\*\*$/, '') !== '**')
    ? frontMatter.paths
    : undefined;
}

/** C9: as in .gitignore, ignoring case, once braces are expanded and a trailing `/**` is dropped. */
export function claudeMatcher(globs: readonly string[]): Matcher {
  const patterns = globs
    .map(withPlainMarkers)
    .flatMap(expandBraces)
    .map((glob) => glob.replace(/\/\*\*$/, ''));
  const rules = ignore({ ignorecase: true, allowRelativePaths: true }).add(patterns);
  return (path) => {
    try {
      return rules.ignores(withPlainMarkers(path));
    } catch {
      // A pattern is compiled when first used, and a range such as [z-a] does not compile.
      return false;
    }
  };
}

/** P2: the globs that scope a Copilot rule, or undefined for one that is sent with its folder. */
export function copilotScope({ frontMatter }: InstructionFile): string[] | undefined {
  const globs = frontMatter?.applyTo ?? frontMatter?.paths;
  return globs && !['*', '**', '**/*'].includes(globs.join()) ? globs : undefined;
}

/** P2: from the git root, but a glob without a slash matches a name at any depth. */
export function copilotMatcher(globs: readonly string[]): Matcher {
  const usable = globs.filter((glob) => !glob.startsWith('/'));
  return rootedMatcher(usable.map((glob) => (glob.includes('/') ? glob : `**/${glob}`)));
}

/** U1: from the project root, with `*` staying in one folder. */
export function rootedMatcher(globs: readonly string[]): Matcher {
  const matchers = globs.flatMap((glob) => {
    try {
      return [picomatch(withPlainMarkers(glob).replace(/^\.?\//, ''), { dot: true, nonegate: true })];
    } catch {
      return [];
    }
  });
  return (path) => matchers.some((isMatch) => isMatch(withPlainMarkers(path)));
}

/** In a masked glob, the brackets of a marker would read as a choice of one character. */
function withPlainMarkers(text: string): string {
  return text.replace(ANY_MARKER, 'redacted:$1:$2:');
}

function expandBraces(glob: string): string[] {
  const expanded: string[] = [];
  const pending = [glob];
  for (
    let next = pending.pop();
    next !== undefined && expanded.length < MAX_EXPANSIONS;
    next = pending.pop()
  ) {
    const group = /\{([^{}]*)\}/.exec(next);
    if (!group) expanded.push(next);
    else {
      const [before, after] = [next.slice(0, group.index), next.slice(group.index + group[0].length)];
      for (const choice of group[1]!.split(',').reverse()) pending.push(before + choice.trim() + after);
    }
  }
  return expanded;
}
