import { oneRunEach } from '../conversation/merge.ts';
import type { Format, Reducer } from '../formats/format.ts';
import { FORMATS } from '../formats/index.ts';
import { requireRoomForReport } from '../input/heap.ts';
import type { SourceLog } from '../input/source-log.ts';
import type { Intake } from '../redact/intake.ts';

export type Folded = ReturnType<Reducer['finish']>;

const CHARACTERS_PER_CHECK = 200_000;

/** One reducer for each format that was met. */
export class Folds {
  readonly #reducers = new Map<Format, Reducer>();
  #characters = 0;
  #checkedAt = 0;

  constructor(private readonly intake: Intake) {}

  reducerFor(format: Format): Reducer {
    let reducer = this.#reducers.get(format);
    if (!reducer) this.#reducers.set(format, (reducer = format.createReducer(this.intake)));
    return reducer;
  }

  /** Told how much text is about to be folded. Throws once the heap is too full to go on. */
  checkHeap(characters: number): void {
    this.#characters += characters;
    if (this.#characters - this.#checkedAt >= CHARACTERS_PER_CHECK) this.requireRoom();
  }

  requireRoom(): void {
    this.#checkedAt = this.#characters;
    requireRoomForReport();
  }

  /** False if the format had to forget all of its files, and not this one alone. */
  forget(format: Format, log: SourceLog): boolean {
    if (this.#reducers.get(format)?.forget?.(log)) return true;
    this.#reducers.delete(format);
    return false;
  }

  finish(isLast = false): Folded {
    const results = FORMATS.flatMap((format) => {
      const folded = this.#reducers.get(format)?.finish(isLast);
      return folded ? { ...folded, format } : [];
    });
    if (isLast) this.#reducers.clear();
    const all = [
      ...results.filter(({ format }) => !format.isConversation),
      oneRunEach(results.filter(({ format }) => format.isConversation)),
    ];
    return { runs: all.flatMap(({ runs }) => runs), remarks: all.flatMap(({ remarks }) => remarks) };
  }
}
