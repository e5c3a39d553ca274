import type { Arrival, History } from './history.ts';

export interface Held extends Arrival {
  /** The first compaction since it last arrived. The model may have only a summary of it. */
  compactedAt?: number;
}

export interface InForce {
  /** The subagent's step, or `ROOT_AGENT`. */
  agent: number;
  /** In the order of their first arrival, each with its latest. */
  loaded: Held[];
  opened: Held[];
  /** Files that cover one of the step's own, and had not reached the model. */
  pending: { path: string; arrivesAt?: number }[];
}

export function inForceAt(history: History, step: number): InForce {
  const agent = history.agentAt(step);
  const { arrivals, compactions } = history.of(agent);
  const loaded = new Map<string, Arrival>();
  const opened = new Map<string, Arrival>();
  for (const arrival of arrivals) {
    if (arrival.from <= step) (arrival.how === 'opened' ? opened : loaded).set(arrival.path ?? '', arrival);
  }

  const pending = new Map<string, InForce['pending'][number]>();
  for (const target of history.targetsOf(history.run.steps[step]!)) {
    for (const path of history.forecast.covering(target)) {
      if (loaded.has(path) || opened.has(path) || pending.has(path)) continue;
      pending.set(path, { path, arrivesAt: arrivals.find((arrival) => arrival.path === path)?.step });
    }
  }

  const withCompaction = (arrival: Arrival): Held => ({
    ...arrival,
    compactedAt: compactions.find((at) => at > (arrival.step ?? arrival.from) && at <= step),
  });
  return {
    agent,
    loaded: [...loaded.values()].map(withCompaction),
    opened: [...opened.values()].map(withCompaction),
    pending: [...pending.values()],
  };
}
