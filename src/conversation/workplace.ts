import escaped from 'escape-string-regexp';

/** No system allows a longer path, and a pattern made of a much longer one cannot be compiled. */
const LONGEST_PATH = 4096;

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
