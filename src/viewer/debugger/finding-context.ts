import { asRepository } from '../../instructions/diagnostics/project.ts';
import { isInProject, scopeOf } from '../../instructions/paths.ts';
import { resolve } from '../../instructions/resolve.ts';
import type { AgentName, Diagnostic, Snapshot } from '../../model/snapshot.ts';
import type { Address } from '../address.ts';

/** These are found by starting an agent in each folder. */
const LOSSES = ['over-budget', 'switched-off', 'shadowed'];

/** The context in which a finding can be seen. Findings are about the project, so no session's log overrules it. */
export function contextOfFinding(
  { code, path, agents }: Diagnostic,
  snapshot: Snapshot,
  current: AgentName,
): Address {
  const agent = !agents || agents.includes(current) ? current : agents[0]!;
  if (!LOSSES.includes(code)) return agent === current ? {} : { agent };

  const names = [path, ...snapshot.symlinks.filter(({ target }) => target === path).map((link) => link.path)];
  const folders = [...names.filter(isInProject).map(scopeOf), '.'];
  const isCut = (among: Snapshot, workdir: string): boolean =>
    resolve(among, { agent, workdir }).documents.some((each) => each.path === path && each.state === 'cut');
  const cutIn = folders.find((folder) => isCut(asRepository(snapshot), folder));
  const git = cutIn && !isCut(snapshot, cutIn) ? 'assumed' : undefined;
  return { session: '', agent, workdir: cutIn ?? folders[0], target: '', command: '', git };
}
