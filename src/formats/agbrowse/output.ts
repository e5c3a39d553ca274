import { isObject, type JsonObject } from '../../input/json.ts';
import type { SourceLog } from '../../input/source-log.ts';
import type { WithheldTexts } from '../../model/draft.ts';
import type { Evidence, Fact } from '../../model/evidence.ts';
import type { Location } from '../../model/report.ts';
import { formatDuration } from '../../common/units.ts';
import { fact, facts, marked, optionalFact, present } from '../facts.ts';
import { NONE } from '../shared.ts';
import { guardQuotes, readFailure, type Failure } from './failure.ts';
import type { Picker } from './picker.ts';
import { isFailingStatus } from './status.ts';
import { asNumber, asObject } from './values.ts';

/** What a command printed, or a tool call returned: a result, a snapshot or an error. */
export interface Output {
  traceId?: string;
  /** Known only where the shape gives it away. */
  command?: string;
  provider?: string;
  origin?: string;
  sessionHash?: string;
  status?: string;
  isFailed: boolean;
  failure?: Failure;
  /** Output has no time of its own. These are the first and last that it mentions. */
  firstKnownTime?: number;
  lastStepTime?: number;
  page?: PageHashes;
  afterAction: Fact[];
  evidence: Evidence[];
  source: Location;
  withheld: WithheldTexts[];
}

export interface PageHashes {
  domHash?: string;
  axHash?: string;
}

const MOST_LISTED_REFS = 30;

export function readOutput(record: JsonObject, log: SourceLog, line: number, pick: Picker): Output {
  // `watch` wraps the result of its last poll.
  const result = isObject(record.final) ? record.final : record;
  const isSnapshot = isObject(record.refs);
  const status = pick.text(record.status);
  const failure = guardQuotes(readResultFailure(result, log, pick), record, pick);
  const summary = asObject(result.traceSummary);
  return {
    traceId: pick.text(record.traceId ?? asObject(record.error).traceId),
    command: isSnapshot ? 'web-ai snapshot' : result === record ? undefined : 'web-ai watch',
    provider: pick.text(result.vendor ?? result.provider) ?? failure?.vendor,
    origin: pick.origin(result.url ?? result.conversationUrl),
    sessionHash: pick.identity(record.sessionId),
    status,
    isFailed: record.ok === false || isFailingStatus(status),
    failure,
    firstKnownTime: log.time(asObject(result.baseline).capturedAt, line) ?? log.time(summary.firstTs, line),
    lastStepTime: log.time(summary.lastTs, line),
    page: isSnapshot ? { domHash: pick.text(record.domHash), axHash: pick.text(record.axHash) } : undefined,
    afterAction: readAfterAction(result, pick),
    evidence: isSnapshot ? readSnapshot(record, pick) : readAnswer(result, pick),
    source: log.at(line),
    withheld: pick.takeWithheld(),
  };
}

/** A timeout has no envelope: its text and retry hint lie in the result itself. */
function readResultFailure(result: JsonObject, log: SourceLog, pick: Picker): Failure | undefined {
  const error = result.error ?? (result.ok === false && result.code ? result : undefined);
  const failure = readFailure(error, log, pick);
  if (!failure || isObject(result.error)) return failure;
  return {
    ...failure,
    message: failure.message ?? pick.text(result.reason),
    retryHint: pick.text(result.retryHint),
    details: typeof result.recoverable === 'boolean' ? [fact('Recoverable', result.recoverable)] : NONE,
  };
}

function readAfterAction(result: JsonObject, pick: Picker): Fact[] {
  const artifact = asObject(result.answerArtifact);
  const stableFor = asNumber(result.responseStableMs);
  return present([
    optionalFact('Fallbacks used', pick.codes(result.usedFallbacks)),
    optionalFact('Answer stable for', stableFor === undefined ? undefined : formatDuration(stableFor)),
    optionalFact('Answer captured by', pick.text(artifact.capturedBy)),
    optionalFact('Answer exactness', asNumber(artifact.exactnessScore)),
    optionalFact('Warnings', pick.codes(result.warnings)),
  ]);
}

function readAnswer(result: JsonObject, pick: Picker): Evidence[] {
  return present([
    pick.content('Answer', 'answer', result.answerText ?? asObject(result.answerArtifact).text),
  ]);
}

/** A ref's name is page text, so only its role is listed. */
function readSnapshot(snapshot: JsonObject, pick: Picker): Evidence[] {
  const refs = Object.entries(asObject(snapshot.refs));
  const listed = refs
    .slice(0, MOST_LISTED_REFS)
    .map(([ref, element]) => present([pick.text(ref), pick.text(asObject(element).role)]).join(' '));
  if (refs.length > listed.length) listed.push(`${refs.length - listed.length} more`);
  return present([
    facts('Snapshot', [
      fact('Snapshot id', pick.text(snapshot.snapshotId)),
      fact('DOM hash', pick.text(snapshot.domHash)),
      fact('Accessibility hash', pick.text(snapshot.axHash)),
      marked('volatile', optionalFact('Nodes', asNumber(asObject(snapshot.stats).nodeCount))),
      marked('volatile', fact('Refs', listed.join(', ') || 'none')),
    ]),
    pick.content('Page text', 'page text', snapshot.text),
  ]);
}
