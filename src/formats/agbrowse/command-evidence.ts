import type { Change, Evidence } from '../../model/evidence.ts';
import { remembered } from '../../common/remembered.ts';
import { fact, facts, optionalFact, present } from '../facts.ts';
import { NONE } from '../shared.ts';
import type { Command } from './command.ts';
import { errorEvidence, failureFacts } from './failure.ts';
import { attemptsOf, NO_PAGE_HASHES, pageHashes } from './target.ts';
import type { Trace } from './trace.ts';
import type { Verdict } from './verdict.ts';

export function hashesOf({ pageBefore, pageAfter, stored }: Command): Change {
  const after = pageAfter ?? (stored?.isLatest && stored.session.domHash ? stored.session : undefined);
  if (!pageBefore && !after) return NO_PAGE_HASHES;
  const hashes = pageHashes([
    { label: 'DOM hash', before: pageBefore?.domHash, after: after?.domHash },
    { label: 'Accessibility hash', before: pageBefore?.axHash, after: after?.axHash },
  ]);
  return (pageBefore ?? pageAfter) ? { ...hashes, inferred: true } : hashes;
}

export function commandEvidence(
  command: Command,
  { status, failure, culprit }: Verdict,
  hashes: Change,
): Evidence[] {
  const { trace, output, call, stored, traceId } = command;
  if (trace && !(output ?? stored ?? failure ?? trace.artifacts)) return tracedResult(hashes, trace);

  const session = stored?.isLatest ? stored.session : undefined;
  const artifacts = trace?.artifacts ?? session?.artifacts;
  const ownFailure = culprit ? undefined : failure;
  const printed = output?.evidence ?? NONE;
  const afterAction = facts('After the action', [
    fact('Result', status),
    ...(output?.afterAction ?? NONE),
    optionalFact('Answer hash', trace?.answerHash),
    optionalFact('Saved', artifacts?.kinds),
  ]);
  return present([
    ownFailure && errorEvidence(ownFailure.code, ownFailure.message),
    ownFailure?.target && attemptsOf(ownFailure.target),
    ...(call?.evidence ?? NONE),
    ...(output?.page ? NONE : [hashes, afterAction]),
    ownFailure && failureFacts(ownFailure, traceId),
    ...(ownFailure?.withheld ?? NONE),
    ...printed,
    printed.length === 0 ? session?.answer : undefined,
    ...(artifacts?.screenshots ?? NONE),
  ]);
}

const resultFact = remembered((status?: string) => fact('Result', status));
const resultAlone = remembered((hashes: Change, status?: string): Evidence[] => [
  hashes,
  facts('After the action', [resultFact(status)]),
]);

/** Most records of a large trace have only this. */
function tracedResult(hashes: Change, { status, answerHash }: Trace): Evidence[] {
  if (!answerHash) return resultAlone(hashes, status);
  return [hashes, facts('After the action', [resultFact(status), fact('Answer hash', answerHash)])];
}
