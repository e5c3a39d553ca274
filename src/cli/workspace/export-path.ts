import { existsSync, lstatSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { isInside } from '../../input/paths.ts';
import { InputError } from '../../common/error.ts';
import { FILES, TRACE_FOLDER } from '../../record/workspace/workspace.ts';

/** Where an export may go. As in Context CLI, a relative path starts at the workspace. */
export function exportPath(workspace: string, output: string): string {
  const refuse = (reason: string): InputError =>
    new InputError(`Cannot export to ${output}: ${reason}. Try --output .tmp/replay.json.`);
  const path = resolve(workspace, output);
  const real = realPathOf(path);
  const tmp = realPathOf(join(workspace, '.tmp'));
  if (real === undefined || tmp === undefined) throw refuse('a symbolic link on the way leads nowhere');
  if (real === tmp || !isInside(tmp, real)) throw refuse("an export stays below the workspace's .tmp folder");
  const ownFiles = Object.values(FILES).map((name) => realPathOf(join(workspace, TRACE_FOLDER, name)));
  if (ownFiles.some((own) => own !== undefined && isInside(own, real)))
    throw refuse("that is one of the trace's own files");
  const isOnWayToTrace = isInside(path, join(workspace, TRACE_FOLDER));
  if (isOnWayToTrace || statSync(real, { throwIfNoEntry: false })?.isFile() === false)
    throw refuse('that is not a file');
  return path;
}

/** With every link followed, although the end of the path need not exist. Undefined if a link is broken. */
function realPathOf(path: string): string | undefined {
  let existing = path;
  // On Windows even the root may be missing.
  while (!lstatSync(existing, { throwIfNoEntry: false }) && dirname(existing) !== existing)
    existing = dirname(existing);
  return existsSync(existing) ? join(realpathSync.native(existing), relative(existing, path)) : undefined;
}
