// The paths of a snapshot, without `node:path`: this runs in a browser too.

/** Not `.github` itself, which is a folder like any other to a `CLAUDE.md` in it. */
const AGENT_PLACE =
  /(?:^|\/)(?:\.(?:agents|claude|codex|cursor|gemini)\/|\.github\/(?:instructions\/|copilot-instructions\.md$))/;

export function childOf(folder: string, name: string): string {
  return folder === '.' ? name : `${folder}/${name}`;
}

export function folderOf(path: string): string {
  const slash = path.lastIndexOf('/');
  return slash < 0 ? '.' : path.slice(0, slash);
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function isInProject(path: string): boolean {
  return !/^(?:~|\.\.)(?:\/|$)/.test(path);
}

export function isBelow(path: string, folder: string): boolean {
  return folder === '.' ? isInProject(path) : path.startsWith(`${folder}/`);
}

/** On POSIX or on Windows: a log or a question may come from either. */
export function isAbsoluteAnywhere(path: string): boolean {
  return /^(?:[/\\]|[a-z]:[/\\])/i.test(path);
}

export function isInDependency(path: string): boolean {
  return /(?:^|\/)node_modules\//.test(path);
}

export function isMarkdown(path: string): boolean {
  return /\.(?:md|mdc|mdx|markdown)$|(?:^|\/)\.cursorrules$/i.test(path);
}

/** Without `.`, inner `..`, doubled or trailing slashes. The root is `.`. */
export function normalise(path: string): string {
  const parts: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return parts.join('/') || '.';
}

/** As `normalise`, for a path that a person typed, perhaps on Windows. */
export function normaliseTyped(path: string): string {
  return normalise(path.replaceAll('\\', '/'));
}

export function join(folder: string, path: string): string {
  return normalise(`${folder}/${path}`);
}

export function relative(folder: string, path: string): string {
  let [base, steps] = [folder, ''];
  for (; base !== '.' && !isBelow(path, base); base = folderOf(base)) steps += '../';
  return steps + (base === '.' ? path : path.slice(base.length + 1));
}

/** The folder that a file speaks for: `api` for both `api/AGENTS.md` and `api/.claude/rules/db.md`. */
export function scopeOf(path: string): string {
  const end = path.search(AGENT_PLACE);
  return end < 0 ? folderOf(path) : path.slice(0, end) || '.';
}

/** For use in a sentence. */
export function describeFolder(folder: string): string {
  return folder === '.' ? 'the project root' : `${folder}/`;
}
