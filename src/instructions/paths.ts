// The paths of a snapshot, without `node:path`: this runs in a browser too.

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

/** For use in a sentence. */
export function describeFolder(folder: string): string {
  return folder === '.' ? 'the project root' : `${folder}/`;
}
