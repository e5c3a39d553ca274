import type { DraftRun } from '../../model/draft.ts';
import type { JoinedRun } from './steps.ts';
import type { Call } from './trail.ts';

type Diagnosis = NonNullable<DraftRun['diagnosis']>;

export function verdictOn(run: JoinedRun): Pick<DraftRun, 'outcome' | 'diagnosis'> {
  const last = run.tree.topLevel.findLast(({ status }) => status === 'ok' || status === 'failed');
  if (last?.status === 'failed') return { outcome: 'failed', diagnosis: failure(last, run) };
  const diagnosis = whyStopped(run);
  return diagnosis ? { outcome: 'stopped', diagnosis } : { outcome: 'ok' };
}

/** A hold that was approved explains least, since the work may have gone on after it. */
function whyStopped(run: JoinedRun): Diagnosis | undefined {
  const { calls, topLevel } = run.tree;
  const stopped = calls.filter(({ status }) => status === 'held' || status === 'refused');
  const standing = stopped.findLast(
    ({ id, status }) => status === 'refused' || run.answers.get(id)?.kind !== 'approved',
  );
  if (standing) return policyStop(standing, run);
  const negative = topLevel.findLast((call) => call.isNegative);
  if (negative) return negativeResult(negative, run);
  const unfinished = calls.findLast(({ status }) => status === 'unfinished');
  if (unfinished) return noResult(unfinished);
  const approved = stopped.at(-1);
  return approved && policyStop(approved, run);
}

function failure(call: Call, run: JoinedRun): Diagnosis {
  // An inner failure is the cause when the outer error repeats it.
  const cause = descend(
    call,
    run,
    ({ status, message }) => status !== 'ok' && !!message && !!call.message?.includes(message),
  );
  const code = call.errorCode ? ` with ${call.errorCode}` : '';
  const inner = cause === call ? '' : ` in its call to ${cause.capability}`;
  return { finding: `${call.capability} failed${code}${inner}`, message: call.message, stepId: cause.id };
}

function policyStop({ id, capability, status, rule, errorCode, message }: Call, run: JoinedRun): Diagnosis {
  const policy = rule?.template ? ` under ${rule.template}` : '';
  if (status === 'refused') {
    const ground = policy || (errorCode ? ` with ${errorCode}` : '');
    return { finding: `${capability} was refused${ground}`, message, stepId: id };
  }
  const answer = run.answers.get(id)?.kind;
  return {
    finding: `${capability} was held for approval${policy}${answer ? `, then ${answer}` : ''}`,
    message,
    advice:
      answer === 'approved' ? 'An approval does not resume a held call; a retry is a new call.' : undefined,
    stepId: id,
  };
}

function negativeResult(call: Call, run: JoinedRun): Diagnosis {
  const cause = descend(call, run, (child) => child.isNegative === true);
  const gate = run.gates.get(cause) ?? run.gates.get(call);
  const inner = cause === call ? '' : ` (${cause.capability})`;
  const result = gate?.id ? `stopped at its ${gate.id} gate` : 'gave a negative result';
  return {
    finding: `${call.capability} ${result}${inner}`,
    message: cause.message ?? gate?.reason ?? call.message,
    stepId: cause.id,
  };
}

function noResult({ id, capability, rule, message, isAllowed }: Call): Diagnosis {
  if (isAllowed === false) {
    const finding = `${capability} was not allowed under ${rule?.template ?? 'the policy'} (its audit record is missing)`;
    return { finding, message, stepId: id };
  }
  return {
    finding: `${capability} began, and no result was recorded`,
    advice: 'It was still running when the trail was copied, or its record was lost.',
    stepId: id,
  };
}

function descend(top: Call, { tree }: JoinedRun, isCause: (child: Call) => boolean): Call {
  let call = top;
  for (let child; (child = tree.children.get(call)?.findLast(isCause));) call = child;
  return call;
}
