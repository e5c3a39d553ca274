import type { JsonObject } from '../../input/json.ts';
import type { SourceLog } from '../../input/source-log.ts';
import type { Evidence } from '../../model/evidence.ts';
import { remembered } from '../../common/remembered.ts';
import type { Location, Step, StepStatus } from '../../model/report.ts';
import { fact, facts, present } from '../facts.ts';
import { NONE } from '../shared.ts';
import { errorEvidence, guardQuotes, readFailure, type Failure } from './failure.ts';
import type { Picker } from './picker.ts';
import { isFailingStatus } from './status.ts';
import { pageHashes, readTarget, targetEvidence, targetSummary, type Target } from './target.ts';
import { asNumber, asObject } from './values.ts';

export interface RecordedStep {
  /** A step's end repeats the id of its start, and replaces it. */
  recordedId: string;
  isUnresolved: boolean;
  failure?: Failure;
  step: Step;
}

export const ROOT_ID = 'command';

const TARGET_FIELDS = ['target', 'attempts', 'selectorsTried', 'resolutionSource', 'cacheStatus'];

export function readRecordedStep(
  record: JsonObject,
  log: SourceLog,
  source: Location,
  pick: Picker,
): RecordedStep {
  const [intent, action, written] = [record.intentId, record.action, record.status].map((value) =>
    pick.text(value),
  );
  const recordedId = pick.text(record.stepId) ?? `line-${source.line}`;
  const status: StepStatus = written === 'ok' ? 'ok' : isFailingStatus(written) ? 'failed' : 'unfinished';
  const isUnresolved = written === 'unresolved';
  const failure = guardQuotes(readFailure(record.error, log, pick), record, pick);
  const target = TARGET_FIELDS.some((name) => name in record) ? targetOf(record, pick) : undefined;
  const [before, after] = [pick.text(record.snapshotHashBefore), pick.text(record.snapshotHashAfter)];
  const name = intent ?? action ?? 'unnamed step';
  const result = {
    ok: target?.strategy && targetSummary(target),
    failed: failure?.code ?? written,
    unfinished: 'no recorded end',
  };

  const step: Step = {
    id: `step-${recordedId}`,
    parentId: ROOT_ID,
    key: intent && action ? `${action} ${intent}` : name,
    name,
    kind: action ? 'action' : 'step',
    status,
    summary: present([intent && action, isUnresolved ? written : result[status]]).join(', ') || undefined,
    start: log.time(record.ts, source.line),
    duration: asNumber(record.durationMs),
    message: failure?.message,
    source,
    evidence: present([
      (failure?.code ?? failure?.message) ? errorEvidence(failure?.code, failure?.message) : undefined,
      ...(target ? (isUnresolved ? unresolvedEvidence : targetEvidence)(target) : NONE),
      (target ?? before ?? after) ? pageHashes([{ label: 'Snapshot hash', before, after }]) : undefined,
      status === 'unfinished' ? undefined : afterAction(record, written, pick),
      pick.screenshot(record.screenshotPath, log),
    ]),
  };
  return { recordedId, isUnresolved, failure, step };
}

/** The writer has a field for the cache, so nothing is inferred from its absence. */
function targetOf(record: JsonObject, pick: Picker): Target {
  const target = readTarget(record, false, pick);
  return target.cache?.isInferred ? pick.share({ ...target, cache: undefined }) : target;
}

/** That nothing was chosen is on record. */
const unresolvedEvidence = remembered((target: Target): Evidence[] =>
  targetEvidence({ ...target, ref: 'none', selector: 'none' }),
);

function afterAction({ evidence }: JsonObject, status: string | undefined, pick: Picker): Evidence {
  const observed = Object.entries(asObject(evidence)).map(([name, value]) =>
    name && (typeof value === 'boolean' || typeof value === 'number')
      ? fact(pick.text(name)!, value)
      : undefined,
  );
  return facts('After the action', [fact('Result', status), ...observed]);
}
