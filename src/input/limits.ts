/** Each limit is stated in docs/traces.md. Those that depend on the size of the heap are in heap.ts. */
export const LIMITS = {
  /** One line, or one indented JSON document, is parsed whole. */
  recordCharacters: 256_000_000,
  /** Of JSON and XML. `JSON.stringify` overflows the stack at a few thousand levels. */
  nesting: 1000,
  /** Lines and records before the first that we know. */
  unrecognisedEntries: 1_000_000,
  /** In a row. Ends a stream of blank or damaged lines. */
  linesWithoutRecord: 1_000_000,
  unpackedBytes: 4_000_000_000,
  /** Unpacked to packed size. Even a trace that repeats its whole conversation in each record stays far below. */
  packingRatio: 500,
  bytesAtAnyRatio: 300_000_000,
  archiveEntries: 100_000,
  /** Layers: a `.tar.gz` in a zip has three. */
  packings: 8,
  filesInFolder: 1_000_000,
  /** Further problems in a file are counted, not listed. */
  problemsPerFile: 100,
  /** The objects, lists, strings and numbers that an HTML report unpacks to. */
  pageValues: 20_000_000,
  resultsBytes: 256_000_000,
  screenshotBytes: 10_000_000,
} as const;
