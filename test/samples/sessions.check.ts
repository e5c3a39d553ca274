// Holds the join against sessions that were recorded in a known project. SAMPLES names their folder.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { jsonOf } from '../support/command.ts';
import { projectWith } from '../support/project.ts';

describe.each(['claude-shop', 'codex-shop'])('%s', (name) => {
  const folder = join(process.env.SAMPLES, 'agent-logs', 'recorded', name);
  const [facts, project, userFiles] = ['facts', 'project', 'home'].map((file) =>
    JSON.parse(readFileSync(join(folder, `${file}.json`), 'utf8')),
  );
  const { cwd, loadedAtStart, loadedLater, notLoaded } = facts.instructions;
  const logs = facts.input.map((path) => join(folder, path));
  const inProject = (path) => !path.startsWith('~/');

  test.each([true, false])('agrees with its facts (home folder: %s)', (withHome) => {
    const { root, home } = projectWith({
      ...project,
      ...Object.fromEntries(Object.entries(userFiles).map(([path, text]) => [`~/${path}`, text])),
    });
    const homeFlags = withHome ? ['--home', home] : ['--no-home'];
    const {
      runs: [run],
      instructions,
    } = jsonOf(...logs, '--instructions', root, ...homeFlags);
    // Codex logs no paths, so only the file itself can name its user-level text.
    const named =
      withHome || run.session.agent === 'claude' ? loadedAtStart : loadedAtStart.filter(inProject);
    expect(instructions.context).toEqual({ agent: name.split('-')[0], workdir: cwd });
    expect(run.instructions).toEqual([
      ...named.map((path) => ({ path, when: 'start' })),
      ...loadedLater.map((path) => ({ path, when: 'later' })),
    ]);
    expect(run.session.disagreements).toEqual([]);
    expect(run.session.loads[0].status).toBe(withHome ? 'same' : 'not examined');

    const { documents } = jsonOf(
      'instructions',
      'graph',
      '--root',
      root,
      ...homeFlags,
      ...logs.flatMap((log) => ['--session', log]),
    );
    const pathsWhere = (isActive) =>
      documents.filter(({ active }) => active === isActive).map(({ path }) => path);
    expect(pathsWhere(true)).toEqual(
      [...loadedAtStart, ...loadedLater].filter((path) => withHome || inProject(path)),
    );
    expect(pathsWhere(false).sort()).toEqual(notLoaded.toSorted());
  });
});
