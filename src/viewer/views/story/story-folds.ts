import type { Story } from '../../../report/story/index.ts';
import { holds, type Passage } from '../../../report/story/passages.ts';

/** A story this short shows the work of its subagents. */
const SHORT_STORY_MOMENTS = 30;

export interface Row {
  passage: Passage;
  depth: number;
  /** Absent from a line that does not unfold. */
  isOpen?: boolean;
}

/** Which lines are unfolded. They are known by their first step's id, which lasts while a run grows. */
export class StoryFolds {
  readonly #chosen = new Map<string, boolean>();
  #all?: boolean;
  /** Changes whenever the rows do. */
  version = 0;

  set(story: Story, passage: Passage, isOpen: boolean): void {
    if (this.#isOpen(story, passage) === isOpen) return;
    this.#chosen.set(keyOf(story, passage), isOpen);
    this.version++;
  }

  setAll(isOpen: boolean): void {
    this.#all = isOpen;
    this.#chosen.clear();
    this.version++;
  }

  /** Unfolds down to the line that stands for a moment. */
  reveal(story: Story, moment: number): void {
    let passage = story.passages.find((each) => holds(each, moment));
    while (passage?.parts && faceOf(story, passage) !== moment) {
      this.set(story, passage, true);
      passage = passage.parts.find((each) => holds(each, moment));
    }
  }

  rowsOf(story: Story): Row[] {
    const rows: Row[] = [];
    const add = (passage: Passage, depth: number): void => {
      const isOpen = passage.parts && this.#isOpen(story, passage);
      rows.push({ passage, depth, isOpen });
      if (isOpen) for (const part of passage.parts!) add(part, depth + 1);
    };
    for (const passage of story.passages) add(passage, 0);
    return rows;
  }

  #isOpen(story: Story, passage: Passage): boolean {
    // A transcript would lose its diffs, which are what differs from round to round.
    const startsOpen =
      passage.kind === 'struggle'
        ? story.moments[passage.from]!.step.evidence.some(({ type }) => type === 'content')
        : passage.kind === 'nest' && story.moments.length <= SHORT_STORY_MOMENTS;
    return this.#chosen.get(keyOf(story, passage)) ?? this.#all ?? startsOpen;
  }
}

export function keyOf({ moments }: Story, { kind, from }: Passage): string {
  return `${kind} ${moments[from]!.step.id}`;
}

/** The moment that a line selects: of several, the one with a finding or the diagnosis, or else the last. */
export function faceOf({ findings, diagnosed }: Story, passage: Passage): number {
  if (passage.kind === 'single' || passage.kind === 'nest') return passage.from;
  const telling = [...findings.map(({ evidence }) => evidence[0]!), diagnosed];
  return telling.find((moment) => holds(passage, moment)) ?? passage.to - 1;
}

/** Whether a moment is on this row, and not on one that it is unfolded into. */
export function shows({ passage, isOpen }: Row, moment: number): boolean {
  return isOpen ? passage.kind === 'nest' && moment === passage.from : holds(passage, moment);
}
