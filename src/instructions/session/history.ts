// When each instruction file reached each agent of a run. Pure: it runs in the page too.
import { groupBy, oncePerKey } from '../../common/collections.ts';
import type { Run, Step } from '../../model/report.ts';
import type { ObservedLoad, RunSession } from '../../model/session.ts';
import type { Snapshot } from '../../model/snapshot.ts';
import { StepTree } from '../../report/tree.ts';
import { Forecast } from './forecast.ts';

export type JoinedRun = Pick<Run, 'id' | 'title' | 'producer' | 'steps'> & { session: RunSession };

/** Stands where a subagent has the index of its step. */
export const ROOT_AGENT = -1;

export interface Arrival extends Partial<Omit<ObservedLoad, 'stepId'>> {
  /** `opened` is a file that the agent read by itself. */
  how: 'observed' | 'predicted' | 'opened';
  when: 'start' | 'later';
  /** The step that shows it; absent for a predicted start. */
  step?: number;
  /** The first step at which the model has it. */
  from: number;
}

/** What happened in one agent or subagent, in order. Steps are known by their index. */
export interface AgentHistory {
  arrivals: Arrival[];
  compactions: number[];
  reads: { step: number; target: string }[];
}

export function isJoined<T extends Pick<Run, 'session'>>(run: T): run is T & { session: RunSession } {
  return run.session !== undefined;
}

export class History {
  readonly forecast: Forecast;
  readonly tree: StepTree;
  /** Whether the log has any load record, and whether it has one for a start. */
  readonly recordsLoads: boolean;
  readonly recordsStart: boolean;
  readonly of = oncePerKey((agent: number) => this.#replay(agent));
  readonly #agentByStep: Int32Array;
  readonly #stepsByAgent: Map<number, number[]>;
  readonly #loadsByStep: Map<string, ObservedLoad[]>;

  constructor(
    readonly run: JoinedRun,
    snapshot: Snapshot,
  ) {
    const { steps, session } = run;
    this.forecast = new Forecast(snapshot, session.agent, session.workdir);
    this.tree = new StepTree(steps);
    this.recordsLoads = session.loads.length > 0;
    this.recordsStart = session.loads.some(({ when }) => when === 'start');
    this.#loadsByStep = groupBy(session.loads, ({ stepId }) => stepId);
    this.#agentByStep = new Int32Array(steps.length);
    this.tree.parents.forEach((parent, index) => {
      const isOwner = parent < 0 || steps[parent]!.type === 'subagent';
      this.#agentByStep[index] = isOwner ? parent : this.#agentByStep[parent]!;
    });
    this.#stepsByAgent = groupBy(steps.keys(), (index) => this.agentAt(index));
  }

  get agents(): number[] {
    return [...this.#stepsByAgent.keys()];
  }

  /** The call that starts a subagent is still its parent's step. */
  agentAt(step: number): number {
    return this.#agentByStep[step]!;
  }

  targetsOf({ files = [], type }: Step): string[] {
    return type === 'instructions' ? [] : files.flatMap((file) => this.forecast.targetOf(file) ?? []);
  }

  #replay(agent: number): AgentHistory {
    const { forecast } = this;
    const history: AgentHistory = { arrivals: this.#predictedStart(0), compactions: [], reads: [] };
    const { arrivals, compactions, reads } = history;
    const predicted = new Set<string>();
    let hasStarted = false;

    for (const index of this.#stepsByAgent.get(agent) ?? []) {
      const step = this.run.steps[index]!;
      if (step.type === 'compaction') {
        compactions.push(index);
        arrivals.push(...this.#predictedStart(index));
        predicted.clear();
      }
      const loads = this.#loadsByStep.get(step.id) ?? [];
      // The first start is logged after the first prompt, and is sent with it.
      const isFirst = !hasStarted && compactions.length === 0;
      for (const { stepId: _, ...load } of loads) {
        const from = isFirst && load.when === 'start' ? 0 : index;
        arrivals.push({ ...load, how: 'observed', step: index, from });
        hasStarted ||= load.when === 'start';
      }
      if (step.type !== 'read' || step.status !== 'ok') continue;

      for (const target of this.targetsOf(step)) {
        reads.push({ step: index, target });
        const file = forecast.fileAt(target);
        if (file && file.unread !== 'only linked')
          arrivals.push({ path: file.path, how: 'opened', when: 'later', step: index, from: index });
        for (const path of this.recordsLoads ? [] : forecast.broughtInBy(target)) {
          if (!predicted.has(path))
            arrivals.push({ path, how: 'predicted', when: 'later', step: index, from: index + 1 });
          predicted.add(path);
        }
      }
    }
    return history;
  }

  #predictedStart(from: number): Arrival[] {
    if (this.recordsStart) return [];
    const sent = this.forecast.atStart.documents.filter(({ active }) => active);
    return sent.map(({ path }) => ({ path, how: 'predicted', when: 'start', from }));
  }
}
