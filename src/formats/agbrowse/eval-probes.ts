import type { Evidence } from '../../model/evidence.ts';
import type { Location, Step } from '../../model/report.ts';
import { plural } from '../../common/units.ts';
import { fact, facts, inferredFact, present } from '../facts.ts';
import type { Fixture, Probe } from './eval.ts';
import { errorEvidence, failureFacts, type Failure } from './failure.ts';
import { NO_AFTER_ACTION, pageHashes } from './target.ts';

export interface BrokenProbes {
  intents: string[];
  /** The error did not list the required intents, so agbrowse's default pair is assumed. */
  isInferred: boolean;
  failure?: Failure;
}

const DEFAULT_REQUIRED_INTENTS = ['composer.fill', 'send.click'];
const STRATEGY = inferredFact('Strategy', 'search of the static HTML for data-eval-intent, with no browser');

export function brokenProbesOf({ failures, probes, requiredIntents }: Fixture): BrokenProbes {
  const failure = failures.find(({ code }) => code === 'eval.target-resolution-failed');
  const resolved = new Set(probes.filter(isResolved).map((probe) => probe.intent));
  const required = failure ? (requiredIntents ?? DEFAULT_REQUIRED_INTENTS) : [];
  return {
    intents: required.filter((intent) => !resolved.has(intent)),
    isInferred: requiredIntents === undefined,
    failure,
  };
}

export const probeStepId = (intent: string): string => `probe-${intent}`;

/** A config can require an intent for which there is no probe; it gets a step all the same. */
export function probeSteps(
  fixture: Fixture,
  broken: BrokenProbes,
  parent: { id: string; source?: Location },
  traceId: string | undefined,
): Step[] {
  const probed = new Set(fixture.probes.map((probe) => probe.intent));
  const unprobed = broken.intents.filter((intent) => !probed.has(intent)).map((intent) => ({ intent }));
  return fixture.probes.concat(unprobed).map((probe): Step => {
    const failure = broken.intents.includes(probe.intent) ? broken.failure : undefined;
    const status = probe.status ?? 'result not recorded';
    const isOptional = !failure && !isResolved(probe);
    const message = failure && (probe.message ?? failure.message);
    return {
      id: probeStepId(probe.intent),
      parentId: parent.id,
      key: probe.intent,
      name: probe.intent,
      kind: 'step',
      status: failure ? 'failed' : 'ok',
      summary: failure ? `required, ${status}` : status,
      message,
      warning: isOptional ? 'optional intent did not resolve' : undefined,
      source: parent.source,
      evidence: present([
        failure && errorEvidence(failure.code, message),
        ...probeEvidence(probe, fixture),
        failure && NO_AFTER_ACTION,
        failure && failureFacts(failure, traceId),
      ]),
    };
  });
}

function probeEvidence(probe: Probe, fixture: Fixture): (Evidence | undefined)[] {
  const { selector, matches } = probe;
  const matchCount = matches === undefined ? undefined : plural(matches, 'match', 'matches');
  return [
    selector === undefined
      ? undefined
      : {
          type: 'attempts',
          title: 'Selectors and refs tried',
          attempts: [
            {
              subject: selector,
              status: isResolved(probe) ? 'ok' : 'failed',
              verdict: probe.status ?? 'result not recorded',
              detail: matchCount,
            },
          ],
        },
    facts('Target', [
      fact('Selected ref', probe.ref),
      fact('Candidate refs', undefined),
      selector === undefined ? fact('Selectors tried', undefined) : undefined,
      STRATEGY,
      fact('Cache', undefined),
    ]),
    fixtureHashes(fixture),
  ];
}

/** A probe only reads the page, so there is no hash after it. */
export function fixtureHashes({ snapshotId }: Fixture): Evidence {
  return pageHashes([{ label: 'Snapshot hash', before: snapshotId }]);
}

function isResolved(probe: Probe): boolean {
  return probe.status === 'resolved';
}
