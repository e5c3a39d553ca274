import { groupBy } from '../../common/collections.ts';
import { baseName, folderOf, isBelow } from '../paths.ts';
import type { DiagnosticDraft } from './kinds.ts';
import { listSome } from './list-some.ts';
import type { CheckedProject } from './project.ts';

const FEWEST_LISTED = 4;
const SHARE_LISTED = 0.75;

/** A file that lists nearly all of the nested files of one name was surely meant to list them all. */
export function* findIncompleteLists(project: CheckedProject): Iterable<DiagnosticDraft> {
  const nested = [...project.documents.values()].flatMap((views) => {
    const view = views.find(({ kind }) => kind === 'subdirectory');
    return view ? [view.path] : [];
  });
  const isNested = new Set(nested);
  const nestedByName = groupBy(nested, baseName);

  for (const { path, references } of project.proseFiles) {
    const listed = references.filter(({ target = path }) => target !== path && isNested.has(target));
    for (const [name, entries] of groupBy(listed, ({ target }) => baseName(target!))) {
      const targets = new Set(entries.map(({ target }) => target));
      if (targets.size < FEWEST_LISTED) continue;
      const all = nestedByName.get(name)!.filter((other) => other !== path && isBelow(other, folderOf(path)));
      const missing = all.filter((other) => !targets.has(other));
      const count = all.length - missing.length;
      if (missing.length === 0 || count < all.length * SHARE_LISTED) continue;
      yield {
        code: 'incomplete-list',
        path,
        line: entries[0].line,
        message: `Lists ${count} of the ${all.length} nested ${name} files.`,
        fix: `Add ${listSome(missing)}.`,
      };
    }
  }
}
