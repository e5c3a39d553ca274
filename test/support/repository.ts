import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { folderWith } from './files.ts';

const SETTINGS = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgsign=false'];

export const git = (root, ...args) =>
  execFileSync('git', [...SETTINGS.flatMap((each) => ['-c', each]), ...args], { cwd: root, stdio: 'pipe' })
    .toString()
    .trim();

/** `null` removes a file, and `linkTo(…)` makes a symlink. */
export function change(root, files) {
  for (const [path, content] of Object.entries<string | { linkTo: string } | null>(files)) {
    const location = join(root, path);
    rmSync(location, { force: true });
    mkdirSync(dirname(location), { recursive: true });
    if (typeof content === 'string') writeFileSync(location, content);
    else if (content) symlinkSync(content.linkTo, location);
  }
}

export function commit(root, files) {
  change(root, files);
  git(root, 'add', '--all');
  git(root, 'commit', '--allow-empty', '--message', 'Change');
}

/** A real repository with these files committed, and then `edits` made in its working tree. */
export function repositoryWith(files, edits = {}) {
  const root = folderWith();
  git(root, 'init');
  commit(root, files);
  change(root, edits);
  return root;
}
