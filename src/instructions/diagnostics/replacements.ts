// Files of the project that an agent passes over for another.
import type { AgentName, InstructionFile } from '../../model/snapshot.ts';
import { childOf, folderOf } from '../paths.ts';
import { canBeSent, type ResolvedDocument } from '../resolution.ts';
import { isOwn, type CheckedProject, type View } from './project.ts';

interface Replacement {
  agent: AgentName;
  winner: InstructionFile;
  loser: ResolvedDocument;
  /** A shared CLAUDE.md switches an AGENTS.md off. That is a gap between agents, and no one's private doing. */
  isAgentGap: boolean;
}

/** Only those that lose text. */
export function replacementsIn({ agent, documents, links }: View, { files }: CheckedProject): Replacement[] {
  return links.flatMap(({ relation, matched, from, to }) => {
    if (relation !== 'overrides' || !matched || !('path' in from)) return [];
    if (!isOwn(to) || files.get(to)!.spans.length === 0) return [];
    const loser = documents.get(to)!;
    const isAgentGap = ['C5', 'C6'].includes(loser.rule) && !isPersonalAlone(from.path, documents);
    return [{ agent, winner: files.get(from.path)!, loser, isAgentGap }];
  });
}

export const isPersonal = (path: string): boolean => path.startsWith('~/') || path.endsWith('.local.md');

/** Whether it is a personal file, and no shared CLAUDE.md has the same effect. */
function isPersonalAlone(path: string, documents: View['documents']): boolean {
  if (!isPersonal(path)) return false;
  for (let folder = folderOf(path); ; folder = folderOf(folder)) {
    const shared = ['CLAUDE.md', '.claude/CLAUDE.md'].map((name) => documents.get(childOf(folder, name)));
    if (shared.some((other) => other && isOwn(other.path) && canBeSent(other))) return false;
    if (folder === '.') return true;
  }
}
