import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { SESSION_FINDERS } from '../formats/session-finders.ts';
import { systemReason } from '../input/system-error.ts';
import { InputError } from '../common/error.ts';
import { formatTime, listWords } from '../common/units.ts';

export type LastChoice = true | keyof typeof SESSION_FINDERS;
export const LAST_CHOICES = Object.keys(SESSION_FINDERS);

/** `description` names no path, since a log's file name is its session id. */
export async function findLastSession(
  choice: LastChoice,
  projectFolder: string,
): Promise<{ paths: string[]; description: string }> {
  const finders = choice === true ? Object.values(SESSION_FINDERS) : [SESSION_FINDERS[choice]];
  const sessions = [];
  try {
    const project = projectRootOf(realpathSync(projectFolder));
    for (const { label, findNewest } of finders) {
      const found = await findNewest(project);
      if (found) sessions.push({ ...found, label });
    }
  } catch (error) {
    throw new InputError(`Cannot look for the last session: ${systemReason(error)}.`);
  }
  const [newest] = sessions.sort((a, b) => b.changedAt - a.changedAt);
  if (!newest) {
    const agents = listWords(
      finders.map(({ label }) => label),
      'or',
    );
    throw new InputError(
      `Found no ${agents} session for this project; run this in its folder, or name the log.`,
    );
  }
  const description = `the newest ${newest.label} session of this project, last changed ${formatTime(newest.changedAt)}`;
  return { paths: newest.paths, description };
}

/** The repository that holds the folder, or else the folder. A repository of dotfiles at home is no project. */
function projectRootOf(folder: string): string {
  for (let at = folder; at !== homedir() && at !== dirname(at); at = dirname(at)) {
    if (existsSync(join(at, '.git'))) return at;
  }
  return folder;
}
