/* Terminal-Bench before Harbor. A run's `results.json` repeats that of each trial, and neither holds steps. */
import type { Conversations } from '../../conversation/index.ts';
import type { At, TurnEnd } from '../../conversation/types.ts';
import { usageOf } from '../../conversation/usage.ts';
import { isObject, type JsonObject } from '../../input/json.ts';
import type { SourceLog } from '../../input/source-log.ts';
import { validatorFor } from '../../input/validation.ts';

const isValid = validatorFor('harbor#oldResult');
/** `<task>.<attempt>-of-<attempts>.<run>` */
const TRIAL_NAME = /\.(\d+)-of-(\d+)\.(.+)$/;
const LIMITS = new Map<string, TurnEnd>([
  ['agent_timeout', { how: 'limit', limit: 'time' }],
  ['context_length_exceeded', { how: 'limit', limit: 'context' }],
  ['output_length_exceeded', { how: 'limit', limit: 'tokens' }],
]);

const trialsIn = (record: JsonObject): unknown[] =>
  Array.isArray(record.results) ? record.results : [record];

export function isOldResult(record: JsonObject): boolean {
  const [first] = trialsIn(record);
  return isObject(first) && 'is_resolved' in first && 'failure_mode' in first;
}

export class OldResults {
  readonly #seen = new Set<string>();

  constructor(private readonly conversations: Conversations) {}

  read(record: JsonObject, log: SourceLog, line: number): void {
    for (const trial of trialsIn(record)) {
      if (!log.accept(isValid, trial, line)) continue;
      const { id, trial_name: name = '', task_id: task, failure_mode: mode = 'none' } = trial;
      const key = JSON.stringify([id, name, task, trial.trial_started_at]);
      if (this.#seen.has(key)) continue;
      this.#seen.add(key);
      const at = (time: unknown): At => ({ source: log.at(line), time: log.time(time, line) });
      const thread = this.conversations.open(at(trial.agent_started_at), { producer: 'Terminal-Bench' });
      const [, attempt, attempts, job] = TRIAL_NAME.exec(name) ?? [];
      const tests = Object.entries(trial.parser_results ?? {});
      const failed = tests.filter(([, status]) => status !== 'passed').map(([test]) => test);
      const usage = usageOf(trial.total_input_tokens, trial.total_output_tokens);
      thread.describe({
        trial: { task, job, attempt: Number(attempts) > 1 ? Number(attempt) : undefined },
        grade: {
          passed: trial.is_resolved,
          checks: tests.length > 0 ? { total: tests.length, failed } : undefined,
        },
        usage,
        lacks: usage ? ['steps', 'ending'] : ['steps', 'tokens', 'ending'],
      });
      thread.prompt(at(trial.agent_started_at), trial.instruction);
      const end = at(trial.agent_ended_at);
      if (mode === 'none' || mode === 'unset') thread.touch(end);
      else thread.endTurn(end, LIMITS.get(mode) ?? { how: 'crash', code: mode, message: mode });
    }
  }
}
