// What the resolver needs to know of the folders around the files, without their names.
import { isAbsolute, relative, sep } from 'node:path';
import { isInside } from '../../input/paths.ts';
import type { FolderAbove, InstructionFile, Settings } from '../../model/snapshot.ts';
import { baseName, childOf, folderOf } from '../paths.ts';
import type { Naming } from './disk.ts';
import type { Listing } from './walk.ts';

export function findRootMarkers(listing: Listing, settings: readonly Settings[], naming: Naming): string[] {
  const names = new Set(['.git', ...settings.flatMap(({ rootMarkers = [] }) => rootMarkers)]);
  const outside = naming.home === undefined ? [] : [...listing.foldersAbove, '~', '~/.gemini'];
  const markers = [
    ...(names.size > 1
      ? [...listing.paths, ...listing.folders].filter((path) => names.has(baseName(path)))
      : []),
    ...listing.gitMarkers,
    ...outside
      .flatMap((folder) => [...names].map((name) => childOf(folder, name)))
      .filter((path) => naming.disk.statOf(naming.locationOf(path))),
  ];
  return [...new Set(markers)].sort();
}

/** `names` are all that the snapshot holds. The folders above the highest of them would only tell the root's depth. */
export function describeFoldersAbove(
  listing: Listing,
  names: readonly string[],
  naming: Naming,
): FolderAbove[] {
  const holders = new Set(
    names.map((name) => folderOf(name.replace(/\/\.(?:claude|codex|gemini|agents)\/.*/, '/.'))),
  );
  const highest = listing.foldersAbove.findIndex((folder) => holders.has(folder));
  return listing.foldersAbove.slice(highest < 0 ? Infinity : highest).map((path) => ({
    path,
    sortedAfterRoot: names.filter(
      (name) => folderOf(name) === path && naming.locationOf(name) > naming.root + sep,
    ),
  }));
}

/** A rule above the root may name the folders down to the root. They become `*`, which any stand-in matches. */
export function hideRootInGlobs(name: string, file: InstructionFile, listing: Listing, naming: Naming): void {
  const owner = name.split('/.claude/rules/')[0]!;
  if (!file.frontMatter?.paths || owner === '~' || !listing.foldersAbove.includes(owner)) return;
  const down = relative(naming.locationOf(owner), naming.root).split(sep);
  file.frontMatter.paths = file.frontMatter.paths.map((glob) => {
    const [, lead, rest] = /^(!?\/?)(.*)/s.exec(glob)!;
    const parts = rest!.split('/').map((part, index) => (part === down[index] ? '*' : part));
    return lead + parts.join('/');
  });
}

/** Globs are relative, so one that spells out the root or the home folder matches nothing, and only tells where they lie. */
export function hideLocationsInGlobs(
  { frontMatter }: InstructionFile,
  listing: Listing,
  naming: Naming,
): void {
  const hidden = (glob: string): string => {
    const [, negation, path] = /^(!?)(.*)/s.exec(glob)!;
    for (const [location, standIn] of [
      [naming.root, '/<root>'],
      [naming.home, '/<home>'],
    ]) {
      if (location === undefined || location === sep) continue;
      if (!isAbsolute(path!) || !isInside(location, path!)) continue;
      // In a project at /app, /app/** may well mean its own app folder.
      if (!listing.folders.includes(location.slice(1)))
        return negation! + standIn + path!.slice(location.length);
    }
    return glob;
  };
  for (const key of ['paths', 'globs', 'applyTo'] as const) {
    if (frontMatter?.[key]) frontMatter[key] = frontMatter[key].map(hidden);
  }
}
