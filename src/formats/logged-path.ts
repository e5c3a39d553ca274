/**
 * A path from a log, relative to the folder that the agent ran in and with `/`. The log may come from any
 * system, so node:path does not apply. A path outside that folder stays as it is, and is masked like any other.
 */
export function relativeTo(cwd: string | undefined, path: string): string {
  const portable = path.replaceAll('\\', '/');
  const folder = cwd?.replaceAll('\\', '/').replace(/\/$/, '');
  if (!folder) return portable;
  if (portable === folder) return '.';
  return portable.startsWith(`${folder}/`)
    ? portable.slice(folder.length + 1)
    : portable.replace(/^\.\//, '');
}
