import { oneRunEach } from '../conversation/merge.ts';
import type { Format, Reducer } from '../formats/format.ts';
import { FORMATS } from '../formats/index.ts';
import { requireRoomForReport } from '../input/heap.ts';
import type { SourceLog } from '../input/source-log.ts';
import type { Intake } from '../redact/intake.ts';

export type Folded = ReturnType<Reducer['finish']>;

const CHARACTERS_PER_CHECK = 200_000;

/** One reducer for each format that was met. */
export class Reducers {
  readonly #byFormat = new Map<Format, Reducer>();
  #characters = 0;
  #checkedAt = 0;

  constructor(private readonly intake: Intake) {}

  reducerFor(format: Format): Reducer {
    let reducer = this.#byFormat.get(format);
    if (!reducer) this.#byFormat.set(format, (reducer = format.createReducer(this.intake)));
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
    if (this.#byFormat.get(format)?.forget?.(log)) return true;
    this.#byFormat.delete(format);
    return false;
  }

  finish(isLast = false): Folded {
    const results = FORMATS.flatMap((format) => {
      const folded = this.#byFormat.get(format)?.finish(isLast);
      return folded ? { ...folded, format } : [];
    });
    if (isLast) this.#byFormat.clear();
    const all = [
      ...results.filter(({ format }) => !format.isConversation),
      oneRunEach(results.filter(({ format }) => format.isConversation)),
    ];
    return { runs: all.flatMap(({ runs }) => runs), remarks: all.flatMap(({ remarks }) => remarks) };
  }
}
