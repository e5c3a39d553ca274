import { resolve } from 'node:path';
import { isInside, portablePath } from '../../input/paths.ts';
import { redactText, type RedactOptions } from '../../redact/redact.ts';

/**
 * What goes before a report's name in junit.xml. GitLab resolves an attachment from the project's folder. Jenkins
 * does so from the workspace, and also follows a path that leads out of it.
 */
export function attachmentPrefix(outDir: string, options: RedactOptions): string {
  const folder = resolve(outDir);
  const { CI_PROJECT_DIR: project, WORKSPACE: workspace } = process.env;
  const holds = (root: string | undefined): root is string => !!root && isInside(root, folder);
  const root = holds(project) ? project : workspace || (holds('.') ? '.' : undefined);
  const way = root === undefined ? '' : portablePath(root, folder);
  const isUsable = way !== '' && !/[|\n]|\]\]/.test(way) && redactText(way, options) === way;
  return isUsable ? `${way}/` : '';
}
