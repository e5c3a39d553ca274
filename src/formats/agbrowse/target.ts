import { objectsIn } from '../../conversation/parts.ts';
import type { JsonObject } from '../../input/json.ts';
import type { Attempt, Attempts, Change, Evidence, Fact } from '../../model/evidence.ts';
import { remembered } from '../../common/remembered.ts';
import { plural } from '../../common/units.ts';
import { fact, facts, inferredFact, optionalFact, present } from '../facts.ts';
import { NONE } from '../shared.ts';
import type { Picker } from './picker.ts';
import { asNumber, asObject } from './values.ts';

/** How the resolver looked for an element, and what it chose. */
export interface Target {
  ref?: string;
  selector?: string;
  role?: string;
  strategy?: string;
  rank?: number;
  cache?: Cache;
  /** Absent when not recorded; empty when no selector matched anything. */
  candidates?: Candidate[];
  selectorsTried: string[];
}

interface Cache {
  status: string;
  reason?: string;
  isInferred: boolean;
}

interface Candidate {
  source?: string;
  ref?: string;
  selector?: string;
  isValid: boolean;
  reason?: string;
  confidence?: number;
  matches?: number;
}

const MISS_OR_UNUSED = 'miss or cache unused';

export const NO_TARGET: Target = { selectorsTried: NONE };
export const NO_PAGE_HASHES: Change = pageHashes([{ label: 'Snapshot hash' }]);
export const NO_AFTER_ACTION = facts('After the action', [fact('Check', undefined)]);

export function pageHashes(rows: Change['rows']): Change {
  return { type: 'change', title: 'Page before and after', rows };
}

export function usesCache(step: JsonObject): boolean {
  return (
    Array.isArray(step.attempts) && step.attempts.some((attempt) => asObject(attempt).source === 'cache')
  );
}

/** `isCacheInUse`: another step of the same record consulted the cache, so its absence here is a miss. */
export function readTarget(step: JsonObject, isCacheInUse: boolean, pick: Picker): Target {
  const chosen = asObject(step.target);
  const candidates = Array.isArray(step.attempts)
    ? objectsIn(step.attempts).map((attempt) => readCandidate(attempt, pick))
    : undefined;
  const recordedCache = pick.text(step.cacheStatus);
  return pick.share({
    ref: pick.text(chosen.ref),
    selector: pick.text(chosen.selector),
    role: pick.text(chosen.role),
    strategy: pick.text(step.resolutionSource ?? chosen.resolution ?? chosen.source),
    rank: asNumber(step.confidence),
    cache: recordedCache
      ? { status: recordedCache, isInferred: false }
      : candidates && inferCache(candidates, isCacheInUse),
    candidates,
    selectorsTried: pick.texts(step.selectorsTried),
  });
}

function readCandidate(attempt: JsonObject, pick: Picker): Candidate {
  const validation = asObject(attempt.validation);
  return {
    source: pick.text(attempt.source),
    ref: pick.text(attempt.ref),
    selector: pick.text(attempt.selector),
    isValid: validation.ok === true,
    reason: pick.text(validation.reason),
    confidence: asNumber(validation.confidence),
    matches: asNumber(validation.count),
  };
}

function inferCache(candidates: Candidate[], isCacheInUse: boolean): Cache {
  const cached = candidates.find((candidate) => candidate.source === 'cache');
  if (!cached) return { status: isCacheInUse ? 'miss' : MISS_OR_UNUSED, isInferred: true };
  return { status: cached.isValid ? 'hit' : 'stale', reason: cached.reason, isInferred: true };
}

/** A few words for a resolved target: "cache hit", "cache stale, healed by css-fallback". */
export const targetSummary = remembered(({ cache, strategy = 'resolved' }: Target): string => {
  if (!cache || cache.status === MISS_OR_UNUSED) return strategy;
  if (cache.status === 'hit') return 'cache hit';
  return `cache ${cache.status}, ${cache.status === 'stale' ? 'healed' : 'found'} by ${strategy}`;
});

export const targetEvidence = remembered((target: Target): Evidence[] => {
  const { candidates = NONE, selectorsTried } = target;
  const attempts = attemptsOf(target);
  const distinct = (values: (string | undefined)[]): string | undefined =>
    [...new Set(present(values))].join(', ') || undefined;
  return present([
    attempts,
    facts('Target', [
      fact('Selected ref', target.ref),
      fact('Selected selector', target.selector),
      optionalFact('Role', target.role),
      fact('Candidate refs', distinct(candidates.map((candidate) => candidate.ref))),
      attempts ? undefined : fact('Selectors tried', undefined),
      selectorsTried.length > 0 && target.candidates
        ? fact('Selectors that matched', `${countMatched(target)} of ${selectorsTried.length}`)
        : undefined,
      fact('Strategy', target.strategy ?? distinct(candidates.map((candidate) => candidate.source))),
      optionalFact('Rank', target.rank),
      cacheFact(target.cache),
    ]),
  ]);
});

function countMatched({ candidates = NONE, selectorsTried }: Target): number {
  const matched = new Set(candidates.map((candidate) => candidate.selector));
  return selectorsTried.filter((selector) => matched.has(selector)).length;
}

function cacheFact(cache: Cache | undefined): Fact {
  if (!cache) return fact('Cache', undefined);
  const value = cache.reason ? `${cache.status} (${cache.reason})` : cache.status;
  return cache.isInferred ? inferredFact('Cache', value) : fact('Cache', value);
}

/** Candidates first. A selector that matches nothing leaves no candidate, so those follow. */
export function attemptsOf(target: Target): Attempts | undefined {
  const { candidates, selectorsTried } = target;
  const matched = new Set(candidates?.map((candidate) => candidate.selector));
  const unmatched = selectorsTried.filter((selector) => !matched.has(selector));
  const verdict = candidates ? 'no match' : 'result not recorded';
  const attempts = (candidates ?? NONE)
    .map((candidate) => attemptOf(candidate, target))
    .concat(unmatched.map((subject) => ({ subject, status: 'skipped', verdict })));
  return attempts.length > 0 ? { type: 'attempts', title: 'Selectors and refs tried', attempts } : undefined;
}

function attemptOf(candidate: Candidate, target: Target): Attempt {
  const { source, ref, selector, isValid, confidence, matches } = candidate;
  const unnamed = source === 'cache' ? 'cached target' : 'unnamed candidate';
  const detail = present([
    source,
    matches === undefined ? undefined : plural(matches, 'match', 'matches'),
    confidence === undefined ? undefined : `confidence ${confidence}`,
  ]).join(', ');
  return {
    subject: present([ref, selector]).join(' ') || (isValid && (target.selector ?? target.ref)) || unnamed,
    status: isValid ? 'ok' : 'failed',
    verdict: isValid ? 'selected' : (candidate.reason ?? 'rejected'),
    ...(detail && { detail }),
  };
}
