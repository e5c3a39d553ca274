import { isSameData } from '../common/align.ts';
import type { DraftRun } from '../model/draft.ts';
import type { Run } from '../model/report.ts';
import { cleanText } from './clean.ts';
import { LiveList, type Recount } from './live-list.ts';
import { QuoteFinder } from './quotes/finder.ts';
import { forEachString, roleInRun } from './walk.ts';

/** The lists that grow with the input. The rest of a run is redacted anew whenever any of it changes. */
const LISTS = ['steps', 'transitions', 'stops', 'decisions'] as const;
const NO_LISTS = Object.fromEntries(LISTS.map((name) => [name, []]));

export interface RunChange {
  /** The run, with only what is new in its lists and prompts. */
  changed: DraftRun;
  merge(redacted: Run): void;
}

/** One run of a growing report, as last drafted and as redacted. */
export class LiveRun {
  result?: Run;
  /** Of all its prompts. */
  quotes?: QuoteFinder;
  #draft?: DraftRun;
  #prompts?: Set<string>;
  #messages?: Set<string>;
  readonly #lists: LiveList<object>[];

  constructor(private readonly recount: Recount) {
    this.#lists = LISTS.map(() => new LiveList(recount));
  }

  /** Undefined for a run that is as it was. */
  compare(draft: DraftRun, isStale: boolean): RunChange | undefined {
    if (!isStale && isSameData(this.#draft, draft)) return void (this.#draft = draft);
    const prompts = this.#newPrompts(draft.prompts ?? []);
    const quoted = new Set(prompts.length > 0 ? this.#addPrompts(prompts) : []);
    const isQuoted = quoted.size > 0 ? (item: object) => holdsMessage(item, quoted) : undefined;
    const changes = LISTS.map((name, index) => this.#lists[index]!.compare(draft[name], isStale, isQuoted));
    const changed = {
      ...draft,
      ...Object.fromEntries(LISTS.map((name, index) => [name, changes[index]!.changed])),
      prompts: isStale ? draft.prompts : prompts,
      log: undefined,
    };
    const merge = (redacted: Run): void => {
      const lists = LISTS.map((name, index) => [name, changes[index]!.merge(redacted[name])]);
      this.#setResult({ ...redacted, ...Object.fromEntries(lists) } as Run);
      this.#draft = draft;
      forEachString(changed, roleInRun, (text, role) => {
        if (role === 'message') (this.#messages ??= new Set()).add(cleanText(text));
      });
    };
    return { changed, merge };
  }

  clear(): void {
    for (const list of this.#lists) list.clear();
    this.#setResult(undefined);
  }

  #setResult(result: Run | undefined): void {
    if (isSameData(this.result, result)) return;
    if (this.result) this.recount({ ...this.result, ...NO_LISTS }, -1);
    if (result) this.recount({ ...result, ...NO_LISTS }, 1);
    this.result = result;
  }

  #newPrompts(prompts: readonly string[]): string[] {
    const before = this.#draft?.prompts ?? [];
    return prompts.filter((prompt, index) => prompt !== before[index] && !this.#prompts?.has(prompt));
  }

  /** Returns the earlier messages in which they change what is masked. */
  #addPrompts(prompts: readonly string[]): string[] {
    const quotes = (this.quotes ??= new QuoteFinder());
    const added = new QuoteFinder(prompts);
    const quoting = [...(this.#messages ?? [])].filter((message) => added.find(message).length > 0);
    const before = quoting.map((message) => quotes.find(message));
    quotes.add(prompts);
    for (const prompt of prompts) (this.#prompts ??= new Set()).add(prompt);
    return quoting.filter((message, index) => !isSameData(quotes.find(message), before[index]));
  }
}

function holdsMessage(item: object, messages: ReadonlySet<string>): boolean {
  let holds = false;
  forEachString(item, roleInRun, (text, role) => {
    holds ||= role === 'message' && messages.has(cleanText(text));
  });
  return holds;
}
