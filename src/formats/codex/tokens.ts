import { addUsage, excessUsage, usageOf } from '../../conversation/usage.ts';
import type { RecordOf } from '../../input/validation.ts';
import type { Usage } from '../../model/report.ts';

type Counts = RecordOf<'codex#tokenUsage'>;

function usageOfCounts(counts: Counts = {}): Usage | undefined {
  return usageOf(
    counts.input_tokens,
    counts.output_tokens,
    counts.cached_input_tokens,
    counts.cache_write_input_tokens,
  );
}

/** Turns a thread's running totals, which repeat, into what each record adds. */
export class TokenMeter {
  hasTotal = false;
  #total?: Usage;
  /** Counted from single responses, and not yet in a total: a log can end between the two. */
  #ahead?: Usage;
  readonly #responseIds = new Set<string>();

  /** Starts from a total that was run up in another rollout, but for the part that is this one's `own`. */
  inherit(total: Counts, own?: Counts): void {
    this.#total = excessUsage(usageOfCounts(total), usageOfCounts(own));
    this.hasTotal = true;
  }

  addedByResponse(id: string, counts: Counts): Usage | undefined {
    if (this.#responseIds.has(id)) return undefined;
    this.#responseIds.add(id);
    this.#ahead = addUsage(this.#ahead, usageOfCounts(counts));
    return usageOfCounts(counts);
  }

  addedByTotal(counts: Counts): Usage | undefined {
    const total = usageOfCounts(counts);
    const hasRestarted = (total?.inputTokens ?? 0) < (this.#total?.inputTokens ?? 0);
    const rise = hasRestarted ? total : excessUsage(total, this.#total);
    const added = excessUsage(rise, this.#ahead);
    this.#ahead = excessUsage(this.#ahead, rise);
    this.#total = total;
    this.hasTotal = true;
    return added;
  }
}
