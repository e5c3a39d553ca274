import type { Attempt, Evidence } from '../../model/evidence.ts';
import { plural } from '../../common/units.ts';
import type { ScopeRecord } from './records.ts';
import type { StepBody } from './spans.ts';

const NAMES = new Map([
  ['in-process', 'in-process scope'],
  ['subprocess', 'child-process scope'],
  ['project-write', 'project-write lock'],
]);

export function openScope(scope: ScopeRecord): StepBody {
  return describe(scope, 'unfinished', 'never closed', []);
}

export function closedScope(scope: ScopeRecord): StepBody {
  const { resources = [] } = scope;
  if (scope.release_errors || resources.some(isUnreleased)) return describeFailedRelease(scope);
  return describe(scope, 'ok', `${plural(resources.length, 'resource')} released`, checklist(scope));
}

function isUnreleased({ state }: { state: string }): boolean {
  return state !== 'released';
}

function describeFailedRelease(scope: ScopeRecord): StepBody {
  const unreleased = scope.resources?.filter(isUnreleased) ?? [];
  const count = Math.max(unreleased.length, scope.release_errors ?? 0);
  const errors = unreleased.flatMap(({ label, error }): Evidence[] =>
    error ? [{ type: 'error', title: `Releasing ${label}`, message: error }] : [],
  );
  return {
    ...describe(
      scope,
      'failed',
      `${plural(count, 'resource')} not released`,
      errors.concat(checklist(scope)),
    ),
    message: unreleased.find(({ error }) => error)?.error ?? undefined,
  };
}

function checklist({ resources = [] }: ScopeRecord): Evidence[] {
  const attempts = resources.map((resource): Attempt => ({
    subject: resource.label,
    status: isUnreleased(resource) ? 'failed' : 'ok',
    verdict: resource.state,
  }));
  return attempts.length > 0 ? [{ type: 'attempts', title: 'Resources', attempts }] : [];
}

function describe(
  scope: ScopeRecord,
  status: StepBody['status'],
  result: string,
  evidence: Evidence[],
): StepBody {
  const { executor, operation, effect } = scope;
  const purpose = operation ?? effect;
  return {
    key: operation ? `scope:${executor}:${operation}` : `scope:${executor}`,
    name: NAMES.get(executor) ?? `${executor} scope`,
    status,
    summary: purpose ? `${purpose}, ${result}` : result,
    evidence,
  };
}
