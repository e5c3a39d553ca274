import { objectsIn } from '../../conversation/parts.ts';
import { isObject, type JsonObject } from '../../input/json.ts';
import type { SourceLog } from '../../input/source-log.ts';
import type { Evidence, Fact } from '../../model/evidence.ts';
import { fact, facts, optionalFact, present } from '../facts.ts';
import { NONE } from '../shared.ts';
import type { Picker } from './picker.ts';
import { readTarget, type Target } from './target.ts';
import { asNumber, asObject } from './values.ts';

/** An error envelope, a session's last error, or the bare error text of a result. */
export interface Failure {
  code?: string;
  message?: string;
  stage?: string;
  vendor?: string;
  retryHint?: string;
  ruleId?: string;
  intent?: string;
  target?: Target;
  details: Fact[];
  withheld: Evidence[];
}

/** The fields of an envelope's free-form `evidence` that are read, or that must not even be content. */
const READ_EVIDENCE = new Set([
  ...['intentId', 'errorCode', 'attempts', 'ruleId', 'origin', 'url', 'host', 'screenshotPath'],
  ...['sessionVendor', 'requestedVendor', 'claimCount', 'unsourcedClaimCount', 'gaps'],
  ...['probes', 'requiredIntents', 'fixturePath', 'issues', 'text'],
]);
const ID_FIELD = /(?:session|target|tab)Id$/i;

export function readFailure(error: unknown, source: SourceLog, pick: Picker): Failure | undefined {
  if (typeof error === 'string' && error !== '')
    return { message: pick.text(error), details: NONE, withheld: NONE };
  if (!isObject(error)) return undefined;

  const evidence = asObject(error.evidence);
  pick.intake.learnSecrets(error.evidence);
  pick.withholdPrivateTexts(evidence);
  for (const [key, value] of Object.entries(evidence)) if (ID_FIELD.test(key)) pick.identity(value);
  const search = { attempts: evidence.attempts, selectorsTried: error.selectorsTried };
  return {
    code: pick.text(error.errorCode ?? error.code),
    message: pick.text(withoutForbiddenText(error, evidence)),
    stage: pick.text(error.stage),
    vendor: pick.text(error.vendor),
    retryHint: pick.text(error.retryHint),
    ruleId: pick.text(error.ruleId ?? evidence.ruleId),
    intent: pick.text(evidence.intentId),
    target: readTarget(search, false, pick),
    details: pick.share(readDetails(error, evidence, pick)),
    withheld: present([
      pick.screenshot(evidence.screenshotPath, source),
      isObject(error.evidence)
        ? pick.otherFields('Further error evidence', evidence, READ_EVIDENCE)
        : pick.content('Error evidence', 'other', error.evidence),
    ]),
  };
}

/** An error can quote any field of the record that holds it, also one that is never read. */
export function guardQuotes(
  failure: Failure | undefined,
  record: JsonObject,
  pick: Picker,
): Failure | undefined {
  if (failure?.message === undefined) return failure;
  pick.intake.learnSecrets(record);
  pick.withholdPrivateTexts(record);
  return failure;
}

function readDetails(error: JsonObject, evidence: JsonObject, pick: Picker): Fact[] {
  return present([
    typeof error.mutationAllowed === 'boolean'
      ? fact('Raised after typing or uploading began', error.mutationAllowed)
      : undefined,
    optionalFact('Resolver error', pick.text(evidence.errorCode)),
    optionalFact('Page origin', pick.origin(evidence.url ?? evidence.origin), 'url'),
    optionalFact("Session's provider", pick.text(evidence.sessionVendor)),
    optionalFact('Requested provider', pick.text(evidence.requestedVendor)),
    optionalFact('Claims', asNumber(evidence.claimCount)),
    optionalFact('Claims without a source', asNumber(evidence.unsourcedClaimCount)),
    optionalFact('Gaps', pick.codes(objectsIn(evidence.gaps).map((gap) => gap.code))),
    optionalFact('Issues', pick.codes(evidence.issues)),
  ]);
}

/** An eval's message can quote the very text that its fixture was not allowed to hold. */
function withoutForbiddenText({ errorCode, message }: JsonObject, evidence: JsonObject): unknown {
  if (typeof message !== 'string' || typeof errorCode !== 'string' || !errorCode.startsWith('eval.'))
    return message;
  const issues: unknown[] = Array.isArray(evidence.issues) ? evidence.issues : NONE;
  const forbidden = issues.map((issue) => typeof issue === 'string' && /^forbidden:(.+)/s.exec(issue)?.[1]);
  return [evidence.text, ...forbidden].reduce<string>(
    (text, quote) =>
      typeof quote === 'string' && quote !== '' ? text.replaceAll(quote, '[withheld]') : text,
    message,
  );
}

/** Two accounts of one error, such as a result's text and the store's code. `first` wins. */
export function mergeFailures(first: Failure | undefined, second: Failure | undefined): Failure | undefined {
  if (!first || !second) return first ?? second;
  if (first.code !== undefined) return first;
  return {
    ...second,
    message: first.message ?? second.message,
    retryHint: first.retryHint ?? second.retryHint,
    details: first.details.concat(second.details),
  };
}

export function errorEvidence(code: string | undefined, message: string | undefined): Evidence {
  return { type: 'error', title: 'Error', code, message };
}

export function failureFacts(failure: Failure, traceId: string | undefined): Evidence {
  return facts('Error details', [
    optionalFact('Stage', failure.stage),
    optionalFact('Policy rule', failure.ruleId),
    optionalFact('Retry hint', failure.retryHint),
    ...failure.details,
    fact('Trace id', traceId),
  ]);
}
