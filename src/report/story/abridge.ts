import { isTroubled } from '../tree.ts';
import type { Story } from './index.ts';
import { hasFailed, type Activity } from './moments.ts';
import { holds, type Passage } from './passages.ts';

const WEIGHTS: Partial<Record<Activity, number>> = { check: 3, edit: 3, delegate: 2, prompt: 1 };
const LAST_KEPT = 3;

/**
 * The story in at most `limit` lines, of which a `group` without parts stands for what is left out. It keeps the
 * findings, the end and the beginning, then the latest checks, edits and troubles.
 */
export function abridge({ moments, passages, findings, diagnosed }: Story, limit: number): Passage[] {
  if (passages.length <= limit) return passages;
  const weights = passages.map((passage, position) => {
    const { step, activity } = moments[passage.from]!;
    if (holds(passage, diagnosed) || findings.some(({ moment }) => holds(passage, moment))) return 7;
    if (position === 0 || position >= passages.length - LAST_KEPT) return 6;
    if (passage.rounds) return 5;
    return WEIGHTS[activity] ?? (hasFailed(step) || isTroubled(step) ? 2 : 0);
  });
  const kept = new Set([-1, passages.length]);
  let lines = 1;
  for (const position of [...weights.keys()].sort((a, b) => weights[b]! - weights[a]! || b - a)) {
    // Keeping one splits, shortens or closes a stretch that is left out.
    const cost = 2 - Number(kept.has(position - 1)) - Number(kept.has(position + 1));
    if (lines + cost > limit) continue;
    lines += cost;
    kept.add(position);
  }
  const shown: Passage[] = [];
  passages.forEach((passage, position) => {
    const isAlone = kept.has(position - 1) && kept.has(position + 1);
    if (kept.has(position) || isAlone) shown.push(passage);
    else if (kept.has(position - 1)) shown.push({ kind: 'group', from: passage.from, to: passage.to });
    else shown.at(-1)!.to = passage.to;
  });
  return shown;
}
