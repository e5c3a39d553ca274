import { isSameData } from '../common/align.ts';
import type { DraftReport, DraftRun } from '../model/draft.ts';
import type { Report, Run } from '../model/report.ts';
import { REPORT, RUN } from '../report/roles.ts';
import type { Intake } from './intake.ts';
import { MarkerBook } from './marker-book.ts';
import type { Marker } from './marks.ts';
import type { RedactOptions } from './redact.ts';
import { frameOf, Redactor } from './redactor.ts';
import type { RunQuotes } from './run-quotes.ts';
import { markersOf } from './tally.ts';

/** The lists that grow with the input. The rest of a run is redacted anew whenever any of it changes. */
const LISTS = ['steps', 'transitions', 'stops', 'decisions'] as const;
type List = (typeof LISTS)[number];

interface Redacted<T> {
  result: T;
  markers: Marker[];
}

interface LiveRun extends Redacted<Run> {
  draft: DraftRun;
  quotes: RunQuotes;
  withheldSize: number;
  /** By the item's draft. */
  items: WeakMap<object, Redacted<object>>;
}

/**
 * Redacts one draft after another, as an input grows. A run or step that is the same object as before keeps its
 * result, so nothing in a draft may be changed in place once it was given.
 */
export class LiveRedactor {
  readonly #markers = new MarkerBook();
  #redactor?: Redactor;
  #runs = new Map<string, LiveRun>();

  /** Every value that is masked wherever it appears: never print them. */
  get knownValues(): readonly string[] {
    return this.#redactor?.strings.masker.known.forms.slice() ?? [];
  }

  update(
    draft: DraftReport,
    intake: Intake,
    { includeContent, omitMessages, redact }: RedactOptions,
  ): Report {
    const options = { includeContent, omitMessages, redact };
    const kept = this.#redactor;
    // Until this call succeeds, so that one that throws leaves nothing half learned.
    this.#redactor = undefined;
    const canGoOn = kept?.intake === intake && isSameData(kept.options, options);
    return (
      (canGoOn && this.#redact(draft, kept, this.#runs)) ||
      this.#redact(draft, new Redactor(intake, options, this.#markers), new Map())!
    );
  }

  /** Undefined when what is new teaches something about earlier text. */
  #redact(draft: DraftReport, redactor: Redactor, before: ReadonlyMap<string, LiveRun>): Report | undefined {
    const { strings } = redactor;
    const knownBefore = strings.masker.known.forms.length;
    const studied = draft.runs.map((run) => {
      const old = before.get(run.id);
      if (old?.withheldSize === withheldSizeOf(run) && isSameData(old.draft, run))
        return () => ({ ...old, draft: run });
      const quotes = redactor.studyRun(withNewItems(run, old?.items), old?.quotes);
      return () => redactRun(redactor, run, quotes, old?.items);
    });
    redactor.studyFrame(frameOf(draft));
    if (strings.hasLateCollision || strings.hasMaskedAnyWith(strings.masker.known.forms.slice(knownBefore)))
      return undefined;

    const runs = studied.map((redact) => redact());
    const frame = redactor.maskFrame(frameOf(draft));
    this.#runs = new Map(runs.map((run) => [run.draft.id, run]));
    this.#redactor = redactor;
    const markers = runs.flatMap((run) => run.markers).concat(markersOf(frame, REPORT));
    return redactor.assemble(
      frame,
      runs.map(({ result }) => result),
      markers,
    );
  }
}

function redactRun(
  redactor: Redactor,
  draft: DraftRun,
  quotes: RunQuotes,
  known?: LiveRun['items'],
): LiveRun {
  // An earlier step may quote what was withheld since.
  const isOutdated = quotes.search(draft);
  const items: LiveRun['items'] = known && !isOutdated ? known : new WeakMap();
  const fresh = withNewItems(draft, items);
  const masked = redactor.maskRun(fresh, quotes);
  for (const list of LISTS)
    masked[list].forEach((result, index) =>
      items.set(fresh[list][index]!, { result, markers: markersOf(result, RUN[list]) }),
    );

  const markers: Marker[] = [];
  const resultOf = (item: object): object => {
    const redacted = items.get(item)!;
    for (const marker of redacted.markers) markers.push(marker);
    return redacted.result;
  };
  const result = redactor.wordRun(withLists(masked, (list) => draft[list].map(resultOf)));
  return {
    draft,
    quotes,
    withheldSize: withheldSizeOf(draft),
    items,
    result,
    markers: markers.concat(
      markersOf(
        withLists(result, () => []),
        RUN,
      ),
    ),
  };
}

/** Withheld texts grow in place. */
function withheldSizeOf({ withheld = [] }: DraftRun): number {
  return withheld.reduce((sum, { size }) => sum + size, 0);
}

function withNewItems(run: DraftRun, known?: LiveRun['items']): DraftRun {
  return withLists(run, (list) => run[list].filter((item) => !known?.has(item)));
}

function withLists(run: DraftRun, itemsOf: (list: List) => object[]): DraftRun {
  return { ...run, ...Object.fromEntries(LISTS.map((list) => [list, itemsOf(list)])) };
}
