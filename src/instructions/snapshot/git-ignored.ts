// Which files the project's authors keep out of git, and so from each other.
import ignore from 'ignore';
import { oncePerKey } from '../../common/collections.ts';
import { childOf, folderOf } from '../paths.ts';
import type { Naming } from './disk.ts';

/** By each `.gitignore` from the root down, and by `.git/info/exclude`. Takes paths inside the project. */
export function gitIgnoreMatcher(naming: Naming): (path: string) => boolean {
  const rulesIn = oncePerKey((folder: string) => {
    const names = [...(folder === '.' ? ['.git/info/exclude'] : []), childOf(folder, '.gitignore')];
    const texts = names.flatMap((name) => naming.disk.bytesOf(naming.locationOf(name))?.toString() ?? []);
    return texts.length > 0
      ? ignore({ ignorecase: false, allowRelativePaths: true }).add(texts.join('\n'))
      : undefined;
  });

  // As in git, the nearest file with a matching pattern decides.
  return (path) => {
    for (let folder = folderOf(path); ; folder = folderOf(folder)) {
      try {
        const result = rulesIn(folder)?.test(folder === '.' ? path : path.slice(folder.length + 1));
        if (result?.ignored || result?.unignored) return result.ignored;
      } catch {
        // A pattern that does not compile may have been meant for this file.
        return true;
      }
      if (folder === '.') return false;
    }
  };
}
