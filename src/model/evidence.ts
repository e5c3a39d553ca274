/** What a step or run can show. The set is closed, so that a new format needs no new view. */
export type Evidence = Facts | Attempts | Change | ErrorEvidence | Withheld | Content | Image;

export interface Facts {
  type: 'facts';
  title: string;
  facts: Fact[];
}

export interface Fact {
  label: string;
  /** Absent when the trace did not record it. */
  value?: string;
  /** Where "Check before sharing" lists it. */
  kind?: 'command' | 'path' | 'url';
  /**
   * For a comparison. The first three say what the run was made from; a `volatile` fact differs between two
   * runs of the same work, and is ignored.
   */
  type?: 'fixture' | 'commit' | 'setting' | 'volatile';
  inferred?: true;
}

/** Things tried in order, such as selectors, or things checked off, such as released resources. */
export interface Attempts {
  type: 'attempts';
  title: string;
  attempts: Attempt[];
}

export interface Attempt {
  subject: string;
  status: 'ok' | 'failed' | 'skipped';
  /** The result in the producer's words: "selected", "not-visible", "released". */
  verdict: string;
  detail?: string;
}

export interface Change {
  type: 'change';
  title: string;
  /** A side is absent when the trace did not record it. */
  rows: { label: string; before?: string; after?: string }[];
  inferred?: true;
}

export interface ErrorEvidence {
  type: 'error';
  title: string;
  code?: string;
  message?: string;
}

export type ContentKind =
  | 'prompt'
  | 'answer'
  | 'thinking'
  | 'typed text'
  | 'page text'
  | 'input'
  | 'output'
  | 'screenshot'
  | 'message'
  | 'private file'
  | 'other';

/** Something the trace holds and the report does not. */
export interface Withheld {
  type: 'withheld';
  title: string;
  kind: ContentKind;
  /** Type and size; never a string value. */
  shape: string;
}

/** Present only with `includeContent`. */
export interface Content {
  type: 'content';
  title: string;
  kind: ContentKind;
  shape: string;
  text: string;
  /** How to show it: `markdown`, `diff`, or a language by its name or file extension. */
  syntax?: string;
}

/** Present only with `screenshots`. */
export interface Image {
  type: 'image';
  title: string;
  mediaType: 'image/png' | 'image/jpeg' | 'image/webp' | 'image/gif';
  base64: string;
}
