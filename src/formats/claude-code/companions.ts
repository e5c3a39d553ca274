import { readdirSync, type Dirent } from 'node:fs';
import { join, parse } from 'node:path';
import { openingText } from '../../input/chunks.ts';
import { unpackedName } from '../../input/paths.ts';

const SUBAGENT_FILE = /(?:^|[\\/])agent-([^\\/]+)\.(?:jsonl|meta\.json)(?:\.gz|\.zst)?$/;

export function agentIdOf(path: string): string | undefined {
  return SUBAGENT_FILE.exec(path)?.[1];
}

export function isSubagentMetaFile(path: string): boolean {
  return path.endsWith('.meta.json') && SUBAGENT_FILE.test(path);
}

/** They lie in a folder named after the session, or in version 2.0 beside it, among those of other sessions. */
export function subagentFilesOf(sessionPath: string): string[] {
  if (agentIdOf(sessionPath) !== undefined) return [];
  const [shared, ...own] = subagentFoldersOf(sessionPath);
  const beside = subagentFilesIn(shared).filter((path) =>
    opensWithSession(path, parse(unpackedName(sessionPath)).name),
  );
  return [...own.flatMap(subagentFilesIn), ...beside];
}

export function subagentFoldersOf(sessionPath: string): [shared: string, ...own: string[]] {
  const { dir, name } = parse(unpackedName(sessionPath));
  const own = join(dir, name, 'subagents');
  const workflows = join(own, 'workflows');
  return [dir, own, workflows, ...pathsIn(workflows, (entry) => entry.isDirectory())];
}

function subagentFilesIn(folder: string): string[] {
  return pathsIn(folder, (entry) => entry.isFile() && SUBAGENT_FILE.test(entry.name));
}

function pathsIn(folder: string, isWanted: (entry: Dirent) => boolean): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter(isWanted)
      .map((entry) => join(folder, entry.name))
      .sort();
  } catch {
    // Most sessions have no such folder. A subagent whose log is missing is reported at its call.
    return [];
  }
}

function opensWithSession(path: string, sessionId: string): boolean {
  try {
    return /"sessionId": ?"([^"]*)"/.exec(openingText(path))?.[1] === sessionId;
  } catch {
    return false;
  }
}
