import { groupBy } from '../../common/collections.ts';
import { describeLocation } from '../../output/wording/report.ts';
import type { DiagnosticDraft } from './kinds.ts';
import { listSome } from './list-some.ts';
import { isOwn, type CheckedProject } from './project.ts';

const MARKER = /^\s*<!--\s*(([a-z][\w-]*)[:=] ?[a-z-]*(?<![: =]-)\d+)\s*-->\s*$/i;
const FEWEST_IDS = 10;
const SHARE_UNIQUE = 0.9;

/** Comments such as `<!-- rule:12 -->` count as ids only where nearly all of their family are unique. */
export function* findDuplicateIds({ snapshot }: CheckedProject): Iterable<DiagnosticDraft> {
  const markers = snapshot.files.flatMap(({ path, text, spans }) => {
    if (!isOwn(path) || !text?.includes('<!--')) return [];
    const code = spans.filter(({ kind }) => kind === 'code');
    return text.split('\n').flatMap((content, index) => {
      const [, id, family] = MARKER.exec(content) ?? [];
      const line = index + 1;
      if (!id || code.some(({ lineStart, lineEnd }) => lineStart <= line && line <= lineEnd)) return [];
      return [{ path, line, id, family }];
    });
  });

  for (const members of groupBy(markers, ({ family }) => family).values()) {
    const byId = groupBy(members, ({ id }) => id);
    if (byId.size < Math.max(FEWEST_IDS, members.length * SHARE_UNIQUE)) continue;
    for (const [id, [{ path, line }, ...others]] of byId) {
      if (others.length === 0) continue;
      yield {
        code: 'duplicate-id',
        path,
        line,
        message: `The id ${id} is also at ${listSome(others.map(describeLocation))}.`,
        fix: 'Keep one copy, or give each its own id.',
      };
    }
  }
}
