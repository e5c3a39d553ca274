import type { Change, Evidence } from '../../model/evidence.ts';
import { remembered } from '../../common/remembered.ts';
import type { Step } from '../../model/report.ts';
import { present } from '../facts.ts';
import { NONE } from '../shared.ts';
import { keyOf, type CommandEvent } from './events.ts';
import { errorEvidence, failureFacts, type Failure } from './failure.ts';
import { NO_AFTER_ACTION, NO_PAGE_HASHES, targetEvidence, targetSummary, type Target } from './target.ts';
import { joined } from './values.ts';

/** What the command's verdict makes of one of its events. */
export interface Role {
  /** The target did not resolve, and the command did without it. */
  isOptional: boolean;
  /** Set on the event that is to blame, which then shows the whole story. */
  blame?: { failure?: Failure; traceId?: string; hashes: Change };
}

const withoutHashes = remembered((target: Target): Evidence[] => [...targetEvidence(target), NO_PAGE_HASHES]);

export function eventStep(event: CommandEvent, id: string, parentId: string, role: Role): Step {
  const isFailed = event.isFailed && !role.isOptional;
  const message = role.blame?.failure?.message ?? event.message;
  const step: Step = {
    id,
    parentId,
    key: keyOf(event),
    name: event.name,
    kind: event.type === 'action' ? 'action' : 'step',
    status: isFailed ? 'failed' : 'ok',
    summary: summaryOf(event, role),
    start: event.at,
    source: event.source,
    evidence: isFailed ? failedEvidence(event, message, role) : plainEvidence(event),
  };
  if (isFailed && message) step.message = message;
  if (role.isOptional) step.warning = 'optional intent did not resolve';
  else if (event.status === 'skip') step.warning = 'skipped';
  else if (event.status === undefined) step.warning = 'result not recorded';
  return step;
}

function summaryOf(
  { type, status, code, intent, target, isFailed }: CommandEvent,
  role: Role,
): string | undefined {
  if (role.isOptional) return status;
  if (type === 'resolve') return isFailed || !target ? status : targetSummary(target);
  const subject = intent ?? target?.ref ?? target?.selector;
  const result = code ?? (status === 'ok' || status === 'skip' ? undefined : status);
  return subject && result ? `${subject}, ${result}` : (subject ?? result);
}

function plainEvidence({ target, hashes, evidence }: CommandEvent): Evidence[] {
  if (target && !hashes) return joined(withoutHashes(target), evidence);
  return hashes ? [...(target ? targetEvidence(target) : NONE), hashes, ...evidence] : evidence;
}

function failedEvidence(event: CommandEvent, message: string | undefined, { blame }: Role): Evidence[] {
  const failure = blame?.failure;
  const code = failure?.code ?? event.code;
  const target = event.target && withSelectorsTried(event.target, failure);
  return present([
    (code ?? message) ? errorEvidence(code, message) : undefined,
    ...(target ? targetEvidence(target) : NONE),
    event.hashes ?? blame?.hashes ?? (target && NO_PAGE_HASHES),
    ...event.evidence,
    event.type === 'resolve' ? NO_AFTER_ACTION : undefined,
    failure && failureFacts(failure, blame?.traceId),
    ...(failure?.withheld ?? NONE),
  ]);
}

/** A step lists the selectors that matched; only the envelope lists all that were tried. */
function withSelectorsTried(target: Target, failure: Failure | undefined): Target {
  const selectorsTried = failure?.target?.selectorsTried ?? NONE;
  return target.selectorsTried.length === 0 && selectorsTried.length > 0
    ? { ...target, selectorsTried }
    : target;
}
