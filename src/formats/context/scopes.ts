import { isSameData } from '../../common/align.ts';
import type { Attempt, Evidence } from '../../model/evidence.ts';
import { remembered } from '../../common/remembered.ts';
import { plural } from '../../common/units.ts';
import type { ScopeRecord } from './records.ts';
import type { Look } from './spans.ts';

const NAMES = new Map([
  ['in-process', 'in-process scope'],
  ['subprocess', 'child-process scope'],
  ['project-write', 'project-write lock'],
]);

/** Describes execution scopes. A trace repeats a few of them many times, so equal ones share one look. */
export class ScopeLooks {
  readonly #open = remembered((executor: string, operation?: string, effect?: string) =>
    describe({ executor, operation, effect }, 'unfinished', 'never closed', []),
  );
  /** The last release of each kind of scope, which the next one nearly always equals. */
  readonly #released = new WeakMap<Look, { labels: string[]; look: Look }>();

  opened({ executor, operation, effect }: ScopeRecord): Look {
    return this.#open(executor, operation, effect);
  }

  closed(scope: ScopeRecord): Look {
    const { resources = [] } = scope;
    if (scope.release_errors || resources.some(isUnreleased)) return describeFailedRelease(scope);
    const kind = this.opened(scope);
    const labels = resources.map(({ label }) => label);
    const last = this.#released.get(kind);
    if (last && isSameData(last.labels, labels)) return last.look;
    const look = describe(scope, 'ok', `${plural(resources.length, 'resource')} released`, checklist(scope));
    this.#released.set(kind, { labels, look });
    return look;
  }
}

function isUnreleased({ state }: { state: string }): boolean {
  return state !== 'released';
}

function describeFailedRelease(scope: ScopeRecord): Look {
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

function describe(scope: ScopeRecord, status: Look['status'], result: string, evidence: Evidence[]): Look {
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
