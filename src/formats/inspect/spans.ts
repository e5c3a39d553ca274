/* Whose work each event of a sample is. Newer logs say so by spans, and older ones by steps and nested lists. */
import { objectsIn, stringOf } from '../../conversation/parts.ts';
import { isObject, type JsonObject } from '../../input/json.ts';

/** The sample's agent, or one that it started. */
export interface Actor {
  parent?: Actor;
  /** The tool call within which it worked. */
  callId?: string;
}

/** What other events tell of a tool call. */
export interface CallFacts {
  exitCode?: number;
  agent?: string;
  approval?: JsonObject;
}

interface Scope {
  /** Absent within a scorer. */
  actor?: Actor;
  isInAgent?: boolean;
}

export function placeEvents(
  all: JsonObject[],
  root: Actor,
): { events: [Actor, JsonObject][]; calls: Map<unknown, CallFacts> } {
  const events: [Actor, JsonObject][] = [];
  const calls = new Map<unknown, CallFacts>();
  const scopes = new Map<unknown, Scope>();
  const tell = (id: unknown, facts: CallFacts): void => {
    if (id !== undefined) calls.set(id, { ...calls.get(id), ...facts });
  };

  function walk(list: JsonObject[], outer: Scope): void {
    let isScoring = false;
    /** A tool's event comes right after its span begins, and names the span around that. */
    let toolSpan: Scope | undefined;
    for (const event of list) {
      const { event: kind, type } = event;
      const scope = isScoring
        ? {}
        : (scopes.get(kind === 'span_begin' ? event.parent_id : event.span_id) ?? outer);
      const actor = kind === 'tool' && toolSpan ? toolSpan.actor?.parent : scope.actor;
      if (kind === 'step' && type === 'scorer') isScoring = event.action === 'begin';
      if (kind === 'span_begin') scopes.set(event.id, scopeWithin(scope, type));
      if (!actor) continue;
      events.push([actor, event]);
      const nested = objectsIn(event.events);
      if (kind === 'tool') {
        const inner = toolSpan ?? scopeWithin(scope, 'tool');
        inner.actor!.callId = stringOf(event.id);
        walk(nested, inner);
      } else if (kind === 'subtask') walk(nested, scopeWithin(scope, kind));
      else if (kind === 'approval' && isObject(event.call)) tell(event.call.id, { approval: event });
      else if (kind === 'sandbox' && typeof event.result === 'number')
        tell(actor.callId, { exitCode: event.result });
      else if (kind === 'span_begin' && type === 'agent' && !scope.isInAgent)
        tell(actor.callId, { agent: stringOf(event.name) });
      toolSpan = kind === 'span_begin' && type === 'tool' ? scopes.get(event.id) : undefined;
    }
  }

  walk(all, { actor: root });
  return { events, calls };
}

function scopeWithin(scope: Scope, type: unknown): Scope {
  if (!scope.actor || type === 'scorer' || type === 'scorers') return {};
  if (type === 'tool' || type === 'subtask') return { actor: { parent: scope.actor } };
  if (type !== 'agent') return scope;
  return { actor: scope.isInAgent ? { parent: scope.actor } : scope.actor, isInAgent: true };
}
