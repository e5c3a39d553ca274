import type { Format, Reducer } from '../formats/format.ts';
import { FORMATS } from '../formats/index.ts';
import type { SourceLog } from '../input/source-log.ts';
import type { Intake } from '../redact/intake.ts';

export type Folded = ReturnType<Reducer['finish']>;

/** One reducer for each format that was met. */
export class Folds {
  readonly #reducers = new Map<Format, Reducer>();

  constructor(private readonly intake: Intake) {}

  reducerFor(format: Format): Reducer {
    let reducer = this.#reducers.get(format);
    if (!reducer) this.#reducers.set(format, (reducer = format.createReducer(this.intake)));
    return reducer;
  }

  /** False if the format had to forget all of its files, and not this one alone. */
  forget(format: Format, log: SourceLog): boolean {
    if (this.#reducers.get(format)?.forget?.(log)) return true;
    this.#reducers.delete(format);
    return false;
  }

  finish(): Folded {
    const results = FORMATS.flatMap((format) => this.#reducers.get(format)?.finish() ?? []);
    return {
      runs: results.flatMap(({ runs }) => runs),
      findings: results.flatMap(({ findings }) => findings),
    };
  }
}
