// What one agent makes of a snapshot in one context.
import type { Context } from '../model/snapshot.ts';

export type DocumentKind =
  'root' | 'subdirectory' | 'rule' | 'command' | 'skill' | 'subagent' | 'reviewer' | 'referenced';

/** A CLAUDE.md, AGENTS.md or the like, which speaks for a folder. */
export function isMainKind(kind: DocumentKind): boolean {
  return kind === 'root' || kind === 'subdirectory';
}

/** `uncertain` is for what depends on the product, or on an approval that no file shows. */
export type DocumentState =
  'loaded at start' | 'on demand' | 'cut' | 'listed only' | 'shadowed' | 'never' | 'uncertain';

export type Relation = 'discovers' | 'scopes' | 'activates' | 'includes' | 'overrides' | 'references';
export type Provenance = 'observed' | 'declared' | 'inferred';

/** Why an agent does not follow an import to a file that exists. */
export type ImportFault = 'too deep' | 'place or type';

/** A fact of the context that can make a file matter. */
export type ContextFact = 'agent' | 'workdir' | 'target' | 'command';

/** The files whose reading brings an instruction file in: all below the folder, or those that match there. */
export interface Trigger {
  folder: string;
  globs?: readonly string[];
}

/** Reads as "summary: reason fix", as in "Never sent: CLAUDE.md switches AGENTS.md off. Add `@AGENTS.md` to CLAUDE.md." */
export interface Verdict {
  /** "Sent at start", "Sent once a file matching src/** is read", "Listed only", "Cut", "Stripped", "Never sent". */
  summary: string;
  reason: string;
  fix?: string;
}

export interface Resolution {
  context: Context;
  /** Every file that this agent loads, lists, passes over or could load later. Active ones first, in the order sent. */
  documents: ResolvedDocument[];
  /** One per cause, also where it did not hold or the file was already loaded. No `references`. */
  links: Link[];
}

export interface ResolvedDocument {
  path: string;
  /** The name that the agent found it by, where that is a symlink. */
  foundAs?: string;
  kind: DocumentKind;
  /** Whether the agent looks for it by itself, and does not only meet it through an import. */
  isEntry: boolean;
  /** How it was found, in a few words. */
  discovery: string;
  state: DocumentState;
  /** Whether any of its text reaches the model. An `on demand` file is active once the target brings it in. */
  active: boolean;
  verdict: Verdict;
  /** The rule that decided, such as "C5"; see docs/agents.md. */
  rule: string;
  /** The name that invokes a command or skill. */
  command?: string;
  /** Above 1 where the agent sends it more than once. */
  timesSent?: number;
  /** The lines of an active file that the model does not get whole. */
  unsent?: UnsentLines[];
  /** The bytes that reach the model, where that is not the whole file. */
  bytesSent?: number;
  /** The bytes of front matter and comments that the agent removes, now or once it sends the file. */
  bytesStripped?: number;
  /** The folder whose listing decides its place in the order, which then differs between machines. */
  unorderedIn?: string;
  /** Where this alone keeps it out. */
  importFault?: ImportFault;
}

/** In this context or a later one. */
export function canBeSent({ state }: Pick<ResolvedDocument, 'state'>): boolean {
  return state !== 'never' && state !== 'shadowed';
}

export interface UnsentLines {
  lineStart: number;
  lineEnd: number;
  /** Only the comments in them are lost. */
  keepsText?: boolean;
  verdict: Verdict;
}

export interface Link {
  /** A fact of the context, or the file (and its line) that causes it. A file that replaces another is the `from` of `overrides`. */
  from: { fact: ContextFact } | { path: string; line?: number };
  to: string;
  relation: Relation;
  condition?: string;
  /** The condition as data, where it hangs on the target. */
  trigger?: Trigger;
  /** Whether it takes effect in this context. */
  matched: boolean;
  provenance: Provenance;
  /** The rule in a sentence; for an inferred link, with the agent version that it was checked against. */
  detail: string;
  rule: string;
  /** For a refused import, with what would mend it. */
  importFault?: ImportFault;
  fix?: string;
}
