import escaped from 'escape-string-regexp';
import type { Step } from '../model/report.ts';
import { LONGEST_PATH } from './paths.ts';

/** Where an agent works. Both can name a project or a customer. */
export interface Workplace {
  cwd?: string;
  branch?: string;
}

/** Text with paths made relative to the working folder, and without the name of the branch. */
export function withoutWorkplace(text: string, { cwd, branch }: Workplace): string {
  const relative = withoutFolder(text, cwd);
  // A plain word, such as `main` or `test`, tells nothing and turns up in errors by chance.
  if (!branch || branch.length > LONGEST_PATH || /^[A-Za-z]+$/.test(branch)) return relative;
  return relative.replace(new RegExp(`(?<![\\w-])${escaped(branch)}(?![\\w-]|\\.\\w)`, 'g'), '[branch]');
}

/** Makes the paths of a call relative, where the working folder became known only after it. */
export function placeIn(cwd: string, step: Step): void {
  const { key, files, edits, errors, call } = step;
  if (!call) return;
  const relative = (text: string): string => withoutFolder(text, cwd);
  step.key = relative(key);
  step.call = { ...call, subject: call.subject && relative(call.subject) };
  step.files = files?.map(relative);
  step.edits = edits?.map((edit) => ({ ...edit, path: relative(edit.path) }));
  step.errors = errors?.map((error) => ({
    ...error,
    ...(error.test && { test: relative(error.test) }),
    ...(error.file && { file: relative(error.file) }),
    ...(error.message && { message: relative(error.message) }),
  }));
}

function withoutFolder(text: string, cwd: string | undefined): string {
  const folder = cwd?.replace(/[\\/]$/, '');
  if (!folder || folder.length > LONGEST_PATH) return text;
  return text.replace(mentionOf(folder), (_mention, separator?: string) => (separator ? '' : '.'));
}

function mentionOf(folder: string): RegExp {
  const spellings = folder.split(/[\\/]/).map(escaped).join('[\\\\/]{1,2}');
  return new RegExp(
    `(?:file://|(?<![\\w.-]))${spellings}(?:([\\\\/]{1,2})(?=[\\w.@])|(?![\\w-]|\\.\\w))`,
    'g',
  );
}
