/* What Gemini CLI tells the model about the project. */
import { hash } from 'node:crypto';
import { posix } from 'node:path';

const WORKSPACE =
  /^(?:- \*\*Workspace Directories:\*\*\n {2}- |I'm currently working in the directory: )(.+)/m;
const MARK =
  /(?:^--- (End of )?Context from: (.{1,1000}) ---$|<!-- (?:Imported|(End of import)) from: (\S{1,1000}) -->)/gm;
const LONGEST_PATH = 1000;

export const DISCOVERED = '\n\n--- Newly Discovered Project Context ---\n';

export function workspaceIn(context: string): string | undefined {
  return WORKSPACE.exec(context)?.[1];
}

/** A chat names its project only by the hash of its folder. */
export function projectAround(path: unknown, projectHash: string): string | undefined {
  if (typeof path !== 'string' || path.length > LONGEST_PATH) return undefined;
  return Array.from(`${path}/`.matchAll(/[\\/]/g), ({ index }) => path.slice(0, index)).find(
    (folder) => hash('sha256', folder) === projectHash,
  );
}

/** An import stands in the place of its `@path`, and is taken out again as a file of its own. */
export function filesIn(context: string): { path: string; text: string }[] {
  const files: { path: string; text: string }[] = [];
  const open: typeof files = [];
  let position = 0;
  for (const { 0: mark, 1: endsFile, 2: file, 3: endsImport, 4: imported, index } of context.matchAll(MARK)) {
    const holder = open.at(-1);
    if (holder) holder.text += context.slice(position, index);
    position = index + mark.length;
    if (endsFile || endsImport) open.pop();
    else if (file || (holder && holder.path.length < LONGEST_PATH)) {
      if (imported) holder!.text += `@${imported}`;
      const folder =
        file || imported!.startsWith('/') ? '' : posix.dirname(holder!.path.replaceAll('\\', '/'));
      open.push({ path: file ?? posix.join(folder, imported!), text: '' });
      files.push(open.at(-1)!);
    }
  }
  return files;
}
