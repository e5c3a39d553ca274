import { resolve } from 'node:path';
import { isInside, portablePath } from '../../input/paths.ts';
import { redactText, type RedactOptions } from '../../redact/redact.ts';

/**
 * What goes before a report's name in junit.xml. GitLab resolves an attachment from the project's folder, and
 * Jenkins from the workspace and then from the XML file's folder, where the bare name serves.
 */
export function attachmentPrefix(outDir: string, options: RedactOptions): string {
  const folder = resolve(outDir);
  const root = [process.env.CI_PROJECT_DIR, process.env.WORKSPACE, '.'].find(
    (candidate) => candidate && isInside(candidate, folder),
  );
  const way = root === undefined ? '' : portablePath(root, folder);
  const isUsable = way !== '' && !/[|\n]|\]\]/.test(way) && redactText(way, options) === way;
  return isUsable ? `${way}/` : '';
}
