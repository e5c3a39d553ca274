// What the queries return. This is the JSON of `instructions <query>`, so fields may be added and never changed.
import type { AgentName, Context, InstructionFile, SpanKind } from '../../model/snapshot.ts';
import type {
  ContextFact,
  DocumentKind,
  DocumentState,
  Provenance,
  Relation,
  UnsentLines,
  Verdict,
} from '../resolution.ts';

export interface Document {
  /** Its path. */
  id: string;
  path: string;
  title: string;
  kind: DocumentKind;
  /** The agents that load, list or pass over it. */
  agents: AgentName[];
  discovery: string;
  /** The name under which the agent finds it, where that is a symlink or lies in a linked folder. */
  foundAs?: string;
  state: DocumentState;
  active: boolean;
  /** Its place in the order sent, from 1. */
  rank?: number;
  verdict: Verdict;
  bytes: number;
  /** Estimated from the bytes that are sent, or that would be. */
  tokens: number;
  /** No agent loads or lists it in any context, and nothing that one does links to it. */
  isDead: boolean;
  withheld?: InstructionFile['privacy'];
}

export interface Span {
  /** Survives edits elsewhere in the file. */
  id: string;
  path: string;
  kind: SpanKind;
  lineStart: number;
  lineEnd: number;
  headings: string[];
  /** Empty when its file is withheld. */
  text: string;
  /** This text reaches the model. */
  active: boolean;
}

/** An activation root. Its id is `agent:claude`, `target:src/api.ts` and so on. */
export interface ActivationRoot {
  id: string;
  fact: ContextFact;
  label: string;
}

export interface Edge {
  id: string;
  /** The id of a span, a document or a fact. */
  from: string;
  /** The id of a document, or of a span for an override between sections. */
  to: string;
  /** Where it leaves from; absent for a fact. */
  fromPath?: string;
  line?: number;
  toPath: string;
  relation: Relation;
  condition?: string;
  /** Whether it takes effect in the context. Never for another agent's edge, or for a reference. */
  matched: boolean;
  /** The rank of the document that it leads to. */
  precedence?: number;
  provenance: Provenance;
  detail: string;
  rule?: string;
  /** Empty for a reference, which is no agent's doing. */
  agents: AgentName[];
}

export interface Root {
  /** The id of a document or a fact. */
  id: string;
  class: 'structural' | 'activation';
  label: string;
  active: boolean;
  /** The true count, also when fewer paths are listed. */
  pathCount: number;
}

export interface RootPath {
  spanId: string;
  /** The entry file that it starts from. */
  structuralRoot: string;
  activationRoots: string[];
  /** From a fact, through the structural root, down to the span's document. */
  edges: Edge[];
  active: boolean;
  /** No path from this structural root is shorter. */
  shortest: boolean;
}

/**
 * Paths can be exponential in number. Every root has its shortest path listed, whatever the cap.
 * A path passes no file twice, so a cycle is never walked round. A filter narrows the lists, not the counts.
 */
export interface Paths {
  roots: Root[];
  paths: RootPath[];
  pathCount: number;
  activePathCount: number;
  /** The cap, present when it was hit. */
  pathsCappedAt?: number;
  /** Present when there are more paths than were counted: among files that densely link each other, or past 2^53. */
  countsAreLowerBounds?: true;
}

export const PATH_FILTERS = ['all', 'active', 'shortest'] as const;
export type PathFilter = (typeof PATH_FILTERS)[number];

export interface GraphAnswer {
  documents: Document[];
  spans: Span[];
  facts: ActivationRoot[];
  edges: Edge[];
  context: Context;
  summary: { activeDocuments: number; activeSpans: number; inactiveSpans: number; overrideEdges: number };
}

export interface EffectiveSpan extends Span {
  rank?: number;
  /** Span ids. Between prose an override is inferred, and both texts still reach the model. */
  overrides: string[];
  overriddenBy: string[];
  /** Why it is active or not, a sentence a step. */
  explanation: string[];
  /** Present where it differs from its document's, as for stripped or cut text. */
  verdict?: Verdict;
}

export interface EffectiveAnswer {
  context: Context;
  /** Active ones first, in the order sent; then this agent's candidates that lost or wait. */
  documents: Document[];
  spans: EffectiveSpan[];
}

export interface TraceAnswer extends Paths {
  context: Context;
  verdict: Verdict;
  /** Of structural roots. */
  rootCount: number;
  activeRootCount: number;
  document: Document;
  /** Absent when a whole document is traced. */
  span?: Span;
  /** The documents and edges upstream of it. */
  documents: Document[];
  edges: Edge[];
  /** The `overrides` edges that it wins or loses. */
  precedence: Edge[];
  overrides: Span[];
  overriddenBy: Span[];
}

export interface SearchMatch {
  spanId: string;
  path: string;
  lineStart: number;
  lineEnd: number;
  text: string;
  /** Where the phrase lies in `text`, as start and end offsets. */
  ranges: [number, number][];
  active: boolean;
  verdict: Verdict;
  headings: string[];
  /** Of structural roots. */
  rootCount: number;
  activeRootCount: number;
  pathCount: number;
  activePathCount: number;
}

export interface SearchAnswer extends Paths {
  context: Context;
  /** Active ones first. */
  matches: SearchMatch[];
}

export interface SourceAnswer {
  context: Context;
  document: Document;
  /** Absent when withheld. */
  text?: string;
  spans: Span[];
  /** The lines of a loaded file that the model does not get. A cut can fall in the middle of a span. */
  unsent?: UnsentLines[];
}

/** Pure: the same code answers in the terminal and in the offline page. An unknown subject gives undefined. */
export interface Queries {
  graph(context: Context): GraphAnswer;
  effective(context: Context): EffectiveAnswer;
  /** `subject` is a span id, a path, or `path:line` for the nearest span. */
  trace(context: Context, subject: string, filter?: PathFilter): TraceAnswer | undefined;
  search(context: Context, phrase: string, filter?: PathFilter): SearchAnswer;
  source(context: Context, path: string): SourceAnswer | undefined;
  /** The agents that have files here, the best provided first. */
  agentsInUse(): AgentName[];
  /** Values worth offering for a context's fields. A target is an example that brings a waiting file in. */
  choices(context: Context): { workdirs: string[]; targets: string[]; commands: string[] };
}
