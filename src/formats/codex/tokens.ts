import type { Usage } from '../../model/report.ts';
import type { TokenUsage } from './records.ts';

export interface Tokens {
  /** Includes `cached`. */
  input: number;
  cached: number;
  output: number;
}

export const NO_TOKENS: Tokens = { input: 0, cached: 0, output: 0 };

/** Turns a thread's running totals, which repeat, into what each record adds. */
export class TokenMeter {
  #total = NO_TOKENS;
  /** Counted from single responses, and not yet in a total: a log can end between the two. */
  #ahead = NO_TOKENS;
  readonly #responseIds = new Set<string>();

  get hasTotal(): boolean {
    return this.#total !== NO_TOKENS;
  }

  /** Starts from a total that was run up in another rollout, but for the part that is this one's `own`. */
  inherit(total: TokenUsage, own: TokenUsage = {}): void {
    this.#total = excess(tokensOf(total), tokensOf(own));
  }

  addedByResponse(id: string, usage: TokenUsage): Tokens {
    if (this.#responseIds.has(id)) return NO_TOKENS;
    this.#responseIds.add(id);
    const tokens = tokensOf(usage);
    this.#ahead = sum(this.#ahead, tokens);
    return tokens;
  }

  addedByTotal(usage: TokenUsage): Tokens {
    const total = tokensOf(usage);
    const hasRestarted = total.input < this.#total.input;
    const rise = hasRestarted ? total : excess(total, this.#total);
    const added = excess(rise, this.#ahead);
    this.#ahead = excess(this.#ahead, rise);
    this.#total = total;
    return added;
  }
}

export function sum(a: Tokens, b: Tokens): Tokens {
  return { input: a.input + b.input, cached: a.cached + b.cached, output: a.output + b.output };
}

export function usageOf({ input, output }: Tokens): Usage | undefined {
  return input + output > 0 ? { inputTokens: input, outputTokens: output } : undefined;
}

function excess(a: Tokens, b: Tokens): Tokens {
  const over = (field: keyof Tokens): number => Math.max(0, a[field] - b[field]);
  return { input: over('input'), cached: over('cached'), output: over('output') };
}

function tokensOf(usage: TokenUsage): Tokens {
  return {
    input: usage.input_tokens ?? 0,
    cached: usage.cached_input_tokens ?? 0,
    output: usage.output_tokens ?? 0,
  };
}
