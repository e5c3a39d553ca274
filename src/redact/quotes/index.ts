import type { DraftRun } from '../../model/draft.ts';
import { cleanText } from '../clean.ts';
import { KnownValues } from '../secrets/known-values.ts';
import { mergeSpans, type MarkerKind, type Span } from '../span.ts';
import { isCodeName, withoutCodeNames, withoutStockPhrases } from './code-names.ts';
import { findLiterals } from './literals.ts';
import { comparedForm, plainOffsets, withSpaces } from './plain-form.ts';
import { forEachWindow, WantedWindows, WINDOW } from './windows.ts';
import { WithheldStore, type Origin, type Sightings } from './withheld.ts';

/** A `title` is a test's, or a value, which only prompts and answers mask. A `name` is a span's, a step's or a run's, or a key. A `sentence` is ours, and holds names. */
export type QuoteRole = 'message' | 'title' | 'name' | 'sentence';

export interface Quotes {
  /** `text` is the cleaned form of one that `quotesOf` was given. The spans may overlap. */
  find(text: string, role: QuoteRole): Span[];
}

/** Five or more words that are joined without spaces, as Go names a subtest. */
const SLUG = /[\p{L}\p{N}](?:(?:%20|[_+-])[^\s_+%/-]{1,30}){4}/u;
/** What a span's name or a key puts before a name, as in `span:chat gpt-5`. */
const OPERATION = /^(?:span:)?(?:[a-z_]+ )?/;
const IN_WORD = /[\p{L}\p{N}_]/u;

/**
 * Finds what `texts` give away of the run's withheld texts, which it reads once. A stored run has none, and
 * nothing is found in it.
 */
export function quotesOf(
  { withheld }: Pick<DraftRun, 'withheld'>,
  texts: readonly { text: string; role: QuoteRole }[],
): Quotes {
  if (!withheld) return { find: () => [] };
  const stores = [...new Set(withheld)].filter((store) => store instanceof WithheldStore);
  const findQuotes = quoteFinder(
    stores,
    texts.map(({ text }) => text),
  );
  const words = new Map(stores.flatMap((store) => [...(store.words ?? [])]));
  // When nothing can be ruled out, our own words still stay.
  const maskedNames = new KnownValues();
  if (stores.some((store) => store.isLost))
    for (const { text, role } of texts)
      for (const { start, end } of role === 'sentence' ? [] : findQuotes(text, role))
        maskedNames.addText(text.slice(start, end), 'quote');
  return {
    find: (text, role) => [
      ...findQuotes(text, role),
      ...(role === 'sentence' ? maskedNames.find(text) : []),
      ...(role === 'message' ? findLiterals(text) : []),
      ...findWords(text, words).filter(({ kind }) => role === 'message' || kind === 'secret'),
    ],
  };
}

/** Finds any 20 characters in a row of a withheld text, or the whole of a short prompt. */
export function quoteFinder(stores: readonly WithheldStore[], texts: readonly string[]): Quotes['find'] {
  const isNoted = (text: string): boolean => stores.some(({ names }) => names?.has(text));
  const isName = (text: string): boolean => isNoted(text) || isNoted(text.replace(OPERATION, ''));
  const long = [...new Set(texts)]
    .filter((text) => text.length >= WINDOW && !isName(text))
    .flatMap((text) => [...(isCodeName(text) ? [] : [text]), ...(SLUG.test(text) ? [withSpaces(text)] : [])]);
  const searched = stores.filter((store) => store.size > 0 && long.length > 0);
  const wanted = searched[0] && new WantedWindows(new Set(long.map((text) => comparedForm(cleanText(text)))));
  const sightings = searched
    .map((store) => store.search(wanted!))
    .filter(({ prompt, answer, other }) => prompt.size + answer.size + other.size > 0);
  const isLost = stores.some((store) => store.isLost);
  const shortPrompts = new KnownValues();
  for (const store of stores)
    for (const prompt of store.shortPrompts ?? []) shortPrompts.addText(prompt, 'prompt');

  return (text, role) => {
    if (role !== 'message' && isName(text)) return [];
    const short = shortPrompts
      .find(text)
      .filter(({ decoded }) => role === 'message' || decoded?.includes(' '));
    if (text.length < WINDOW || (sightings.length === 0 && !isLost)) return short;
    const quotes: Span[] =
      isLost && role !== 'sentence'
        ? [{ start: 0, end: text.length, kind: 'quote' }]
        : sighted(text, role === 'title' ? ['prompt', 'answer'] : ['prompt', 'answer', 'other'], sightings);
    const spaced = SLUG.test(text) ? withSpaces(text) : '';
    const slugs = withoutCodeNames(spaced, sighted(spaced, ['prompt'], sightings)).filter(({ start, end }) =>
      SLUG.test(text.slice(start, end)),
    );
    return [...withoutCodeNames(text, quotes), ...slugs, ...short].filter(
      ({ start, end }) => !isNoted(text.slice(start, end)),
    );
  };
}

function sighted(text: string, origins: readonly Origin[], sightings: readonly Sightings[]): Span[] {
  const windows: Span[] = [];
  let offsets: number[] | undefined;
  forEachWindow(comparedForm(withoutStockPhrases(text)), (hash, check, start) => {
    const origin = origins.find((each) => sightings.some((found) => found[each].has(hash, check)));
    if (!origin) return;
    offsets ??= plainOffsets(text);
    const kind = origin === 'prompt' ? origin : 'quote';
    windows.push({ start: offsets[start]!, end: offsets[start + WINDOW]!, kind });
  });
  return mergeSpans(windows);
}

/** A text as short as a PIN counts only as a whole word. */
export function findWords(text: string, words: ReadonlyMap<string, MarkerKind>): Span[] {
  const spans: Span[] = [];
  for (const [word, kind] of words)
    for (let start = text.indexOf(word); start >= 0; start = text.indexOf(word, start + 1)) {
      const end = start + word.length;
      if (!IN_WORD.test(text.charAt(start - 1) + text.charAt(end))) spans.push({ start, end, kind });
    }
  return spans;
}
