import { readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { openingText } from '../../input/gzip.ts';
import { unpackedName } from '../../input/paths.ts';

const SUBAGENT_FILE = /(?:^|[\\/])agent-([^\\/]+)\.(?:jsonl|meta\.json)(?:\.gz)?$/;

export function agentIdOf(path: string): string | undefined {
  return SUBAGENT_FILE.exec(path)?.[1];
}

export function isSubagentMetaFile(path: string): boolean {
  return path.endsWith('.meta.json') && SUBAGENT_FILE.test(path);
}

/** They lie in a folder named after the session, or in version 2.0 beside it, among those of other sessions. */
export function subagentFilesOf(sessionPath: string): string[] {
  if (agentIdOf(sessionPath) !== undefined) return [];
  const [own, shared] = subagentFoldersOf(sessionPath);
  const beside = subagentFilesIn(shared).filter((path) =>
    opensWithSession(path, parse(unpackedName(sessionPath)).name),
  );
  return [...subagentFilesIn(own), ...beside];
}

export function subagentFoldersOf(sessionPath: string): [own: string, shared: string] {
  const { dir, name } = parse(unpackedName(sessionPath));
  return [join(dir, name, 'subagents'), dir];
}

function subagentFilesIn(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && SUBAGENT_FILE.test(entry.name))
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
