import { formatBytes } from '../../common/units.ts';
import type { Intake } from '../../redact/intake.ts';
import type { Place, Thread } from './thread.ts';

const OPENING = /^(?:# AGENTS\.md instructions[^\n]*(?:\n\s*)?<INSTRUCTIONS>|<user_instructions>)\n*/;
const CLOSING = /<\/(?:INSTRUCTIONS|user_instructions)>\s*$/;

/** Makes one step of each load, though its text is logged as a message and again, before or after, as a copy. */
export class InstructionLoads {
  /** What the load that is in force was read from. */
  #loadedFrom?: 'message' | 'copy';
  #hasCompacted = false;

  constructor(
    private readonly thread: Thread,
    private readonly intake: Intake,
  ) {}

  /** False if `part` of a user message is something else. */
  readMessage(part: string, place: Place): boolean {
    if (!OPENING.test(part)) return false;
    if (this.#loadedFrom !== 'copy') this.#add(part.replace(OPENING, '').replace(CLOSING, ''), place);
    this.#loadedFrom = 'message';
    return true;
  }

  readCopy(text: string | undefined, place: Place): void {
    if (!text || this.#loadedFrom) return;
    this.#add(text, place);
    this.#loadedFrom = 'copy';
  }

  noteCompaction(): void {
    this.#loadedFrom = undefined;
    this.#hasCompacted = true;
  }

  #add(text: string, place: Place): void {
    const { thread } = this;
    const joinedText = text.trim();
    const { id } = thread.add(
      {
        key: 'instructions',
        name: 'Instructions loaded',
        kind: 'step',
        type: 'instructions',
        summary: formatBytes(Buffer.byteLength(joinedText)),
        evidence: [this.intake.content('Instructions', 'other', joinedText, 'markdown')],
      },
      place,
      thread.openTurn,
    );
    const isAtStart = thread.loads.length === 0 && thread.turns.length <= 1 && !this.#hasCompacted;
    thread.loads.push({ stepId: id, when: isAtStart ? 'start' : 'later', joinedText });
  }
}
