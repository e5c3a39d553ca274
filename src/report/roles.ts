/*
 * What each string of a report is. Redaction masks by this table and shows nothing that it lacks, and "Check before
 * sharing" lists by it. It is checked against the model: a string field with no role does not compile.
 */
import type { ComparedValue, Comparison, RunSummary, StepSummary } from '../model/comparison.ts';
import type { DraftReport, DraftRun } from '../model/draft.ts';
import type { Evidence } from '../model/evidence.ts';
import type { Location, Position, ReportData, Route, Run, Source } from '../model/report.ts';
import type { Instructions, ReadingProblem, Snapshot } from '../model/snapshot.ts';

export type TextRole =
  /** Other fields refer to it, so two stay different. The same holds for the next three. */
  | 'id'
  | 'path'
  /** Made from names. */
  | 'key'
  /** Made from a test's title. */
  | 'testKey'
  /** Of a run, step, tool or other thing. It may quote withheld text. */
  | 'name'
  /** A test's title. The test's source holds it too, so only a prompt or an answer makes it a quote. */
  | 'title'
  /** Error text. */
  | 'message'
  /** Ours, around names and codes. */
  | 'sentence'
  /** Any other line from the input: a selector, actor, version or code. It is masked as a title is. */
  | 'value'
  /** What a value is called, or the shape of one that is withheld. Mostly ours. */
  | 'label'
  /** Present only with `includeContent`. */
  | 'content'
  /** These three are of a project's instructions. They are never cut, and their lines keep their numbers. */
  | 'projectPath'
  | 'projectText'
  | 'projectValue';

/** `closed` is for a union of literals, `image` for its base64, and `unpublished` for what the pass drops. */
export type Roles = TextRole | 'closed' | 'image' | 'unpublished' | { readonly [field: string]: Roles };

/** One entry for each field of `T` that can hold a string. A list has the roles of its items. */
export type RolesOf<T> = [T] extends [readonly (infer Item)[]]
  ? RolesOf<Item>
  : [T] extends [string | number]
    ? string extends T
      ? TextRole | 'image' | 'unpublished'
      : 'closed'
    : string extends FieldOf<T>
      ? never // The keys of a record would go unmasked.
      : {
          [Field in FieldOf<T> as true extends HoldsText<At<T, Field>> ? Field : never]: RolesOf<
            At<T, Field>
          >;
        };

type FieldOf<T> = T extends unknown ? keyof T : never;
type At<T, Field> = T extends unknown
  ? Field extends keyof T
    ? Exclude<T[Field], undefined>
    : never
  : never;
type HoldsText<T> = T extends number | boolean
  ? false
  : T extends readonly (infer Item)[]
    ? HoldsText<Item>
    : T extends object
      ? string extends keyof T
        ? true
        : HoldsText<At<T, keyof T>>
      : true;

/** The roles of `Shown`, and every field that only its draft has as unpublished. */
type DraftRolesOf<Shown, Draft> = RolesOf<Shown> & Record<Exclude<keyof Draft, keyof Shown>, 'unpublished'>;

const LOCATION: RolesOf<Location> = { path: 'path' };

const EVIDENCE: RolesOf<Evidence> = {
  type: 'closed',
  title: 'label',
  facts: { label: 'label', value: 'value', kind: 'closed', type: 'closed' },
  attempts: { subject: 'value', status: 'closed', verdict: 'value', detail: 'value' },
  rows: { label: 'label', before: 'value', after: 'value' },
  code: 'value',
  message: 'message',
  kind: 'closed',
  shape: 'label',
  text: 'content',
  syntax: 'label',
  mediaType: 'closed',
  base64: 'image',
};

export const STEP: DraftRolesOf<Run['steps'][number], DraftRun['steps'][number]> = {
  id: 'id',
  parentId: 'id',
  key: 'key',
  name: 'name',
  kind: 'closed',
  type: 'closed',
  files: 'path',
  model: 'name',
  span: { agentName: 'name', errorType: 'value' },
  call: { does: 'closed', subject: 'name', cutShort: 'closed', check: { kind: 'closed', result: 'closed' } },
  repeats: 'id',
  event: { what: 'closed' },
  edits: { path: 'path' },
  errors: { code: 'value', test: 'title', file: 'path', message: 'message' },
  status: 'closed',
  summary: 'value',
  message: 'message',
  warning: 'value',
  source: LOCATION,
  evidence: EVIDENCE,
  signals: 'unpublished',
};

const POSITION: RolesOf<Position> = { node: 'value', state: 'value', reason: 'value', revision: 'value' };
const ROUTE: RolesOf<Route> = {
  id: 'id',
  node: 'value',
  reason: 'value',
  availability: 'value',
  command: 'value',
};

const RUN_SUMMARY: RolesOf<RunSummary> = {
  id: 'id',
  key: 'key',
  title: 'name',
  outcome: 'closed',
  finding: 'sentence',
};
const STEP_SUMMARY: RolesOf<StepSummary> = {
  id: 'id',
  name: 'name',
  status: 'closed',
  summary: 'value',
  message: 'message',
};
const COMPARED_VALUE: RolesOf<ComparedValue> = { label: 'label', good: 'value', bad: 'value' };

const COMPARISON: RolesOf<Comparison> = {
  status: 'closed',
  good: RUN_SUMMARY,
  pairing: { kind: 'closed' },
  provenance: COMPARED_VALUE,
  divergence: { finding: 'sentence', stepId: 'id' },
  findings: { code: 'label', level: 'closed', side: 'closed', finding: 'sentence' },
  files: { ...COMPARED_VALUE, label: 'name' },
  changes: COMPARED_VALUE,
  rows: { type: 'closed', good: STEP_SUMMARY, bad: STEP_SUMMARY, changes: COMPARED_VALUE },
};

export const RUN: DraftRolesOf<Run, DraftRun> = {
  id: 'id',
  key: 'key',
  title: 'name',
  outcome: 'closed',
  ending: { how: 'closed', limit: 'closed', stepId: 'id' },
  diagnosis: {
    headline: 'sentence',
    finding: 'sentence',
    message: 'message',
    advice: 'sentence',
    stepId: 'id',
  },
  observations: { code: 'label', level: 'closed', finding: 'sentence', stepId: 'id', related: 'id' },
  notChecked: 'closed',
  producer: { name: 'name', version: 'value' },
  traceId: 'id',
  actor: 'name',
  commit: 'value',
  lacks: 'closed',
  trial: {
    task: 'title',
    suite: 'title',
    variant: 'name',
    job: 'name',
    scores: { name: 'name', value: 'value' },
  },
  changes: { path: 'path', role: 'closed' },
  sources: 'path',
  evidence: EVIDENCE,
  steps: STEP,
  transitions: {
    stepId: 'id',
    from: POSITION,
    to: POSITION,
    route: ROUTE,
    alternatives: ROUTE,
    source: LOCATION,
  },
  stops: { stepId: 'id', status: 'closed', state: 'value', node: 'value', code: 'value', message: 'message' },
  decisions: {
    kind: 'closed',
    subject: 'value',
    approver: 'name',
    scope: 'value',
    stepId: 'id',
    source: LOCATION,
  },
  session: {
    agent: 'closed',
    workdir: 'path',
    loads: { stepId: 'id', when: 'closed', path: 'path', status: 'closed' },
    disagreements: { kind: 'closed', path: 'path', stepId: 'id' },
    breaches: { path: 'path', forbids: 'projectValue', did: 'closed', reach: 'closed', stepIds: 'id' },
  },
  instructions: { path: 'path', when: 'closed' },
  test: {
    key: 'testKey',
    name: 'title',
    suite: 'title',
    status: 'closed',
    message: 'message',
    checks: { names: 'title' },
    trace: { outcome: 'closed', finding: 'sentence', message: 'message' },
  },
  comparison: COMPARISON,
  withheld: 'unpublished',
  log: 'unpublished',
  isUnnamed: 'unpublished',
  trialFolder: 'unpublished',
  handedIn: 'unpublished',
  hits: 'unpublished',
};

const SOURCE: RolesOf<Source> = {
  path: 'path',
  format: 'label',
  // A problem's message is ours, so it stays when error text is omitted.
  problems: { code: 'label', message: 'sentence' },
  unknownKinds: { name: 'name' },
  notes: 'sentence',
};

const READING_PROBLEM: RolesOf<ReadingProblem> = { kind: 'closed', message: 'projectValue' };

export const SNAPSHOT: RolesOf<Snapshot> = {
  files: {
    path: 'projectPath',
    privacy: 'closed',
    text: 'projectText',
    spans: { kind: 'closed' },
    references: { kind: 'closed', written: 'projectValue', target: 'projectPath' },
    unread: 'closed',
    copyOf: 'projectPath',
    imports: {
      agent: 'closed',
      written: 'projectValue',
      outcome: 'closed',
      target: 'projectPath',
      foundAs: 'projectPath',
      meant: 'projectPath',
      via: 'projectPath',
      workdir: 'projectPath',
    },
    frontMatter: {
      keys: { name: 'projectValue' },
      paths: 'projectPath',
      globs: 'projectPath',
      applyTo: 'projectPath',
      name: 'projectValue',
    },
    problems: READING_PROBLEM,
    nearMiss: { agents: 'closed', rule: 'projectValue', reason: 'projectValue', spelling: 'projectPath' },
  },
  symlinks: { path: 'projectPath', target: 'projectPath' },
  settings: {
    path: 'projectPath',
    agent: 'closed',
    privacy: 'closed',
    problems: READING_PROBLEM,
    excludes: { pattern: 'projectValue', matches: 'projectPath' },
    fileNames: 'projectPath',
    rootMarkers: 'projectPath',
    trustedFolders: 'projectPath',
    untrustedFolders: 'projectPath',
  },
  rootMarkers: 'projectPath',
  foldersAbove: { path: 'projectPath', sortedAfterRoot: 'projectPath' },
  movedFolders: { agent: 'closed', path: 'projectPath' },
};

export const INSTRUCTIONS: RolesOf<Instructions> = {
  context: { agent: 'closed', workdir: 'projectPath', target: 'projectPath', command: 'projectValue' },
  snapshot: SNAPSHOT,
  diagnostics: {
    code: 'projectValue',
    severity: 'closed',
    path: 'projectPath',
    message: 'projectValue',
    fix: 'projectValue',
    agents: 'closed',
  },
};

export const REPORT: DraftRolesOf<ReportData, DraftReport> = {
  outcome: 'closed',
  diagnosis: { headline: 'sentence', runId: 'id' },
  redaction: { masked: { name: 'label' }, withheld: { kind: 'closed' } },
  sources: SOURCE,
  runs: RUN,
  instructions: INSTRUCTIONS,
  baseline: { status: 'closed', unpaired: RUN_SUMMARY, fixed: RUN_SUMMARY },
  untracedPasses: { key: 'testKey' },
  suite: { variants: { name: 'name' }, tasks: { name: 'title' } },
  history: { nights: { commit: 'value' }, results: { task: 'testKey', variant: 'name' } },
};
