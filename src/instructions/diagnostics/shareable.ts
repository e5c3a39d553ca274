import { groupBy } from '../../common/collections.ts';
import type { Context, Diagnostic, Snapshot } from '../../model/snapshot.ts';
import { diagnose } from './index.ts';
import { DIAGNOSTIC_KINDS, type DiagnosticDraft } from './kinds.ts';

const FIX = 'Run `instructions check` for the details, which could quote a withheld file.';

/**
 * What `check` finds, in words that quote no private file: those of a check of the `shared` snapshot, which lacks
 * their text, or else the description of the kind.
 */
export function diagnoseForSharing(
  whole: Snapshot,
  shared: Snapshot,
  paths: readonly string[],
  given?: Partial<Context>,
): Diagnostic[] {
  const all = diagnose(whole, paths, given);
  if (whole === shared || ![...whole.files, ...whole.settings].some(({ privacy }) => privacy)) return all;
  const placeOf = ({ code, path, line }: Diagnostic): string => [code, path, line].join('\n');
  const safe = groupBy(diagnose(shared, paths, given), placeOf);
  return all.map((diagnostic) => {
    const { description } = DIAGNOSTIC_KINDS[diagnostic.code as DiagnosticDraft['code']];
    return safe.get(placeOf(diagnostic))?.shift() ?? { ...diagnostic, message: description, fix: FIX };
  });
}
