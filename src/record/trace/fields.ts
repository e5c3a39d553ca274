/* The allow-list: which of a caller's fields are stored, and under which v1 names. */
import { classifyName } from '../../redact/secrets/secret-names.ts';
import { fieldOf, fieldsOf, itemsOf, keysOf } from '../given.ts';
import { hashOf, type Privacy } from './privacy.ts';

export const STEP_FIELDS = [
  ...['intent', 'action', 'ref', 'selector', 'role', 'strategy', 'cache', 'candidates'],
  ...['selectorsTried', 'before', 'after', 'evidence', 'screenshot', 'error'],
] as const;

export type GivenStep = Partial<Record<(typeof STEP_FIELDS)[number], unknown>>;

export interface StoredError {
  name?: string;
  errorCode?: string;
  stage?: string;
  retryHint?: string;
  message?: string;
}

const MOST_ITEMS = 100;
/** As long as agbrowse's own. */
const SNAPSHOT_HASH = 'sha256:'.length + 16;
const CACHE_STATUSES = new Set<unknown>(['hit', 'miss', 'stale', 'unused']);

/** Only the fields that are given. Ids and private texts come first, since the rest may quote them. */
export function storedDetails(details: unknown, privacy: Privacy): object {
  const field = (name: string): unknown => fieldOf(details, name);
  const texts = field('privateTexts');
  privacy.declare((itemsOf(texts) ?? [texts]).filter((text) => typeof text === 'string'));
  const { width, height } = fieldsOf(field('viewport'), ['width', 'height']);
  const stored = {
    sessionIdHash: privacy.identity(field('sessionId')),
    targetIdHash: privacy.identity(field('targetId')),
    provider: privacy.label(field('provider')),
    modelAlias: privacy.label(field('model')),
    version: privacy.label(field('version')),
    gitCommit: privacy.label(field('commit')),
    urlOrigin: privacy.origin(field('url')),
    viewport: numberOf(width) && numberOf(height) ? { width, height } : undefined,
    fixtureSha256: hashOf(field('fixture'))?.slice('sha256:'.length),
  };
  return Object.fromEntries(Object.entries(stored).filter(([, value]) => value !== undefined));
}

export function storedStep(step: GivenStep, privacy: Privacy): object {
  const target = {
    ref: privacy.label(step.ref),
    selector: privacy.pageLabel(step.selector),
    role: privacy.label(step.role),
  };
  return {
    action: privacy.label(step.action),
    intentId: privacy.label(step.intent),
    target: (target.ref ?? target.selector ?? target.role) && target,
    resolutionSource: privacy.label(step.strategy),
    cacheStatus: CACHE_STATUSES.has(step.cache) ? step.cache : undefined,
    attempts: lastItemsOf(step.candidates)?.map((candidate) => storedAttempt(candidate, privacy)),
    selectorsTried: lastItemsOf(step.selectorsTried)?.flatMap(
      (selector) => privacy.pageLabel(selector) ?? [],
    ),
    snapshotHashBefore: hashOf(step.before)?.slice(0, SNAPSHOT_HASH),
    snapshotHashAfter: hashOf(step.after)?.slice(0, SNAPSHOT_HASH),
    evidence: storedEvidence(step.evidence, privacy),
  };
}

/** Whether the step looked for an element and chose none. */
export function isUnresolved({ ref, selector, candidates, selectorsTried }: GivenStep): boolean {
  if (ref || selector || !(candidates ?? selectorsTried)) return false;
  return !itemsOf(candidates)?.some((candidate) => fieldOf(candidate, 'ok') === true);
}

export function messageOf(error: unknown): unknown {
  return typeof error === 'string' ? error : fieldOf(error, 'message');
}

/** Never the stack, or other fields: those of an assertion hold the whole text that was compared. */
export function storedError(error: unknown, privacy: Privacy, omitMessage: boolean): StoredError {
  const code = fieldOf(error, 'errorCode') ?? fieldOf(error, 'code');
  const name = privacy.label(fieldOf(error, 'name'));
  return {
    name,
    errorCode:
      privacy.label(typeof code === 'number' ? String(code) : code) ?? (name === 'Error' ? undefined : name),
    stage: privacy.label(fieldOf(error, 'stage')),
    retryHint: privacy.label(fieldOf(error, 'retryHint')),
    message: omitMessage ? undefined : privacy.message(messageOf(error)),
  };
}

function storedAttempt(candidate: unknown, privacy: Privacy): object {
  const field = (name: string): unknown => fieldOf(candidate, name);
  return {
    source: privacy.label(field('strategy')),
    ref: privacy.label(field('ref')),
    selector: privacy.pageLabel(field('selector')),
    validation: {
      ok: field('ok') === true,
      reason: privacy.pageLabel(field('reason')),
      confidence: numberOf(field('confidence')),
      count: numberOf(field('matches')),
    },
  };
}

function storedEvidence(evidence: unknown, privacy: Privacy): object | undefined {
  const entries = keysOf(evidence)
    .slice(0, MOST_ITEMS)
    .flatMap((key) => {
      const value = fieldOf(evidence, key);
      const isPlainNumber = numberOf(value) !== undefined && classifyName(key) !== 'secret';
      const name = (typeof value === 'boolean' || isPlainNumber) && privacy.label(key);
      return name ? [[name, value]] : [];
    });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Of a longer list, the end: what was chosen comes last. */
function lastItemsOf(list: unknown): unknown[] | undefined {
  return itemsOf(list)?.slice(-MOST_ITEMS);
}

function numberOf(value: unknown): number | undefined {
  return Number.isFinite(value) ? (value as number) : undefined;
}
