// Skills and subagents that go by the name in their front matter.
import type { Found } from './layout.ts';
import { type Ruling, shadowed } from './rulings.ts';

interface NamePolicy {
  listed: Ruling;
  /** For one without a name or a description. */
  incomplete: Ruling;
  clashRule: string;
}

/** Rules on each in turn. Of those with one name, the first wins. */
export function firstOfEachName({ listed, incomplete, clashRule }: NamePolicy): (found: Found) => Ruling {
  const winners = new Map<string, Found>();
  return (found) => {
    const { name, hasDescription } = found.file.frontMatter ?? {};
    if (name === undefined || !hasDescription) return incomplete;
    const winner = winners.get(name);
    if (winner) {
      const reason = `${winner.name} has the same name, and wins.`;
      return shadowed(clashRule, winner.file.path, reason, 'Rename one of them.');
    }
    winners.set(name, found);
    return listed;
  };
}
