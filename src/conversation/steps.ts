import type { Step } from '../model/report.ts';
import type { At } from './types.ts';

/** Every kind of step in a conversation, by its key. Turns and calls get a key and name of their own. */
const STEPS = {
  turn: { name: 'Turn', kind: 'turn' },
  call: { name: 'Call', kind: 'call' },
  model: { name: 'Model response', type: 'model' },
  instructions: { name: 'Instructions loaded', type: 'instructions' },
  compaction: { name: 'Compaction', type: 'compaction' },
  subagent: { name: 'Subagent', type: 'subagent' },
  'side-request': { name: 'Side request', type: 'subagent' },
  rollback: { name: 'Rolled back' },
  'api-error': { name: 'API error', status: 'failed' },
  'no-call': { name: 'No valid call', status: 'failed' },
  crash: { name: 'Error', status: 'failed' },
  interrupted: { name: 'Interrupted', status: 'unfinished' },
  limit: { name: 'Limit reached', status: 'unfinished' },
} satisfies Record<string, Partial<Step>>;

export type StepName = keyof typeof STEPS;

export function newStep(key: StepName, id: string, parentId: string | undefined, { source, time }: At): Step {
  return { id, parentId, key, kind: 'step', status: 'ok', ...STEPS[key], start: time, source, evidence: [] };
}

/** Times can go backwards between lines, so a step never shrinks. */
export function extend(step: Step, end: number | undefined): void {
  if (step.start !== undefined && end !== undefined)
    step.duration = Math.max(step.duration ?? 0, end - step.start);
}
