import { oncePerKey } from '../../common/collections.ts';
import type { Context, InstructionFile, Snapshot } from '../../model/snapshot.ts';
import { AGENT_NAMES } from '../agent-names.ts';
import type { Resolution } from '../resolution.ts';
import { resolve } from '../resolve.ts';
import type { History } from '../session/history.ts';
import { overlaySession } from '../session/overlay.ts';
import { outlineOf, type Outline } from './outline.ts';

const RESOLUTIONS_KEPT = 100;

/** What holds in every context. Each part is worked out when it is first asked for. */
export interface Catalog {
  files: Map<string, InstructionFile>;
  /** By a symlink's name, the path that it leads to. */
  symlinks: Map<string, string | undefined>;
  outline(path: string): Outline;
  resolve(context: Context): Resolution;
  /** What every agent makes of the context's other facts; its own agent comes first. */
  resolveForAll(context: Context): [own: Resolution, ...others: Resolution[]];
}

export function createCatalog(snapshot: Snapshot, history?: History): Catalog {
  const files = new Map(snapshot.files.map((file) => [file.path, file]));
  const resolveOnce = oncePerKey(
    (context: Context) => {
      const predicted = resolve(snapshot, context);
      return history ? overlaySession(predicted, history) : predicted;
    },
    contextKey,
    RESOLUTIONS_KEPT,
  );
  // Copilot reads every other agent's files, and would be named on each edge of a project that does not use it.
  const mayUseCopilot = [...snapshot.files, ...snapshot.symlinks].some(({ path }) =>
    /copilot|\.instructions\.md$|\.github\/instructions\//i.test(path),
  );
  const agents = AGENT_NAMES.filter((agent) => agent !== 'copilot' || mayUseCopilot);
  return {
    files,
    symlinks: new Map(snapshot.symlinks.map(({ path, target }) => [path, target])),
    outline: oncePerKey((path: string) => outlineOf(files.get(path)!)),
    resolve: resolveOnce,
    resolveForAll: (context) => [
      resolveOnce(context),
      ...agents.filter((agent) => agent !== context.agent).map((agent) => resolveOnce({ ...context, agent })),
    ],
  };
}

export function contextKey({ agent, workdir, target, command }: Context): string {
  return [agent, workdir, target, command].join('\0');
}
