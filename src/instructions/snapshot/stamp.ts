import { isMarkdown } from '../paths.ts';
import { Naming, realDisk } from './disk.ts';
import { Listing } from './walk.ts';

/** Differs once the project's Markdown or a visited dependency's instruction file does. It opens no file. */
export function stampOf(root: string, visited: readonly string[]): string {
  const naming = new Naming(root, undefined);
  const { paths, otherNames } = new Listing(naming, visited);
  return [...paths.filter(isMarkdown), ...otherNames]
    .map((path) => {
      const stats = realDisk.statOf(naming.locationOf(path));
      return `${path} ${stats?.size} ${stats?.ctimeMs}`;
    })
    .join('\n');
}
