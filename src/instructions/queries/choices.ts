// What is worth asking about in a project.
import { unique } from '../../common/collections.ts';
import type { Context } from '../../model/snapshot.ts';
import { childOf, isInProject, scopeOf } from '../paths.ts';
import { isMainKind, type Trigger } from '../resolution.ts';
import type { Queries } from './answers.ts';
import type { Catalog } from './catalog.ts';

export function choices(catalog: Catalog, context: Context): ReturnType<Queries['choices']> {
  const resolutions = catalog.resolveForAll(context);
  const [{ documents, links }] = resolutions;
  const folders = resolutions
    .flatMap((resolution) => resolution.documents)
    .filter(({ kind }) => isMainKind(kind))
    .map(({ path, foundAs }) => scopeOf(foundAs ?? path));
  const targets = links.flatMap(({ trigger }) => (trigger ? exampleOf(trigger) : []));
  return {
    workdirs: unique(['.', ...folders.filter(isInProject).sort()]),
    targets: unique(targets).filter(isInProject).sort(),
    commands: unique(documents.flatMap(({ command }) => command ?? [])).sort(),
  };
}

/** A path in the folder that the first glob matches. */
function exampleOf({ folder, globs = ['*'] }: Trigger): string[] {
  const example = globs
    .find((glob) => !glob.startsWith('!'))
    ?.replace(/\{([^{},]*)(?:,[^{}]*)?\}/g, '$1')
    .replace(/^\.?\//, '')
    .replace(/(^|\/)(\*\*(\/\*)?|\*)?$/, '$1example.ts')
    .replaceAll('**/', '')
    .replace(/\*+/g, 'example');
  return example === undefined ? [] : [childOf(folder, example)];
}
