// `instructions diff`, from two refs to the masked answer.
import { join } from 'node:path';
import type { InstructionDiff, Revision } from '../../model/instruction-diff.ts';
import type { Context } from '../../model/snapshot.ts';
import { redactDiff } from '../../redact/instruction-diff.ts';
import type { RedactOptions } from '../../redact/redact.ts';
import { diagnoseForSharing } from '../diagnostics/shareable.ts';
import { compareSides, type Side } from '../diff/index.ts';
import { Naming } from '../snapshot/disk.ts';
import { readProject, withholdPrivateText } from '../snapshot/index.ts';
import { Repository } from './repository.ts';
import { diskOf } from './revision.ts';

export interface DiffOptions extends Partial<Context>, RedactOptions {
  root: string;
}

/** Without `newRef`, the working tree is the second side. */
export function diffInstructions(
  oldRef: string,
  newRef: string | undefined,
  options: DiffOptions,
): InstructionDiff {
  const { root } = new Naming(options.root, undefined);
  const repository = new Repository(options.root);
  const revisionOf = (ref?: string): Revision =>
    ref === undefined ? {} : { ref, commit: repository.commitOf(ref) };
  const [before, after] = [revisionOf(oldRef), revisionOf(newRef)];

  const sideOf = ({ commit }: Revision): Side => {
    const reading = { root, disk: diskOf(repository, commit), visited: [options.workdir, options.target] };
    const { snapshot, paths } = readProject(reading);
    const findings = diagnoseForSharing(snapshot, withholdPrivateText(snapshot), paths, options);
    if (root === repository.top) return { snapshot, paths, findings };
    // Agents read the repository's files above the project too. With a home those are read, and this one is empty.
    const withAbove = readProject({ ...reading, home: join(repository.top, '.git', 'home') });
    return { snapshot: { ...withAbove.snapshot, includesHome: false }, paths, findings };
  };
  const [oldSide, newSide] = [sideOf(before), sideOf(after)];
  const diff = { before, after, ...compareSides(oldSide, newSide, options) };
  return redactDiff(diff, oldSide.snapshot, newSide.snapshot, options);
}
