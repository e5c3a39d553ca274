/** Each limit is stated in docs/traces.md. */
export const LIMITS = {
  /** One line, or one indented JSON document, is parsed whole. */
  recordCharacters: 256_000_000,
  /** A file in which this many lines and records hold nothing that we know is not a trace. */
  unrecognisedEntries: 1000,
  /** Further problems in a file are counted, not listed. */
  problemsPerFile: 100,
  /** The objects, lists, strings and numbers that an HTML report unpacks to. */
  pageValues: 20_000_000,
  resultsBytes: 256_000_000,
  screenshotBytes: 10_000_000,
} as const;
