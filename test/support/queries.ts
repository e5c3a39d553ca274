import { createQueries } from '../../src/instructions/queries/index.ts';
import { readProject } from '../../src/instructions/snapshot/index.ts';
import { folderWith } from './files.ts';

export const CLAUDE = { agent: 'claude', workdir: '.' };
export const CODEX = { agent: 'codex', workdir: '.' };

export const repositoryWith = (files) => folderWith({ '.git/HEAD': '', ...files });

export const snapshotOf = (root) => readProject({ root, withOtherMarkdown: true }).snapshot;

export const queriesFor = (files) => createQueries(snapshotOf(repositoryWith(files)));

/** A path's steps between files, as "CLAUDE.md:1 includes a.md". */
export const stepsOf = ({ edges }) =>
  edges
    .filter(({ fromPath }) => fromPath)
    .map(({ fromPath, line, relation, toPath }) => `${fromPath}:${line} ${relation} ${toPath}`);
