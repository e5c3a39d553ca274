/* A night of an eval as Harbor writes it: a job for each model, and in it a folder for each attempt at a task. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hex, seededRandom } from '../random.ts';

export interface EvalShape {
  tasks: number;
  models: readonly string[];
  attempts: number;
  calls: number;
}

type Random = () => number;
type Fate = 'pass' | 'wrong' | 'loop' | 'timeout' | 'false-success' | 'overloaded';
type Call = [command: string, output: string];

const FIRST_NIGHT = Date.UTC(2026, 2, 1, 2);
const DAY = 86_400_000;
const VERBS = ['fix', 'migrate', 'speed-up', 'paginate', 'validate', 'cache', 'localise'];
const NOUNS =
  `checkout-total invoice-export search-index webhook-retry stock-report login-throttle image-upload
  refund-flow tax-rounding audit-log price-feed order-history`.split(/\s+/);
const FAILURES: Fate[] = [
  'wrong',
  'wrong',
  'wrong',
  'loop',
  'loop',
  'timeout',
  'timeout',
  'timeout',
  'false-success',
];

/** Each task has its difficulty, and some break with one model on some night. */
export function writeEvalNight(folder: string, shape: EvalShape, night: number): void {
  const random = seededRandom(1000 + night);
  const ofTasks = seededRandom(7);
  for (let index = 0; index < shape.tasks; index++) {
    const round = Math.floor(index / (VERBS.length * NOUNS.length));
    const task = `${VERBS[index % VERBS.length]}-${NOUNS[index % NOUNS.length]}${round > 0 ? `-${round}` : ''}`;
    const [difficulty, changesOn] = [(index * 0.382) % 1, 6 + ((index * 7) % 50)];
    shape.models.forEach((model, rank) => {
      const skill = 0.84 - 0.14 * rank + 0.004 * night + (ofTasks() - 0.5) * 0.3;
      const isBroken = night >= changesOn && rank === index % shape.models.length;
      const chance = isBroken ? 0 : 1 / (1 + Math.exp(25 * (difficulty - skill)));
      for (let attempt = 0; attempt < shape.attempts; attempt++) {
        const failure = FAILURES[Math.floor(random() * FAILURES.length)]!;
        const fate = random() < 0.006 ? 'overloaded' : random() < chance ? 'pass' : failure;
        const start = FIRST_NIGHT + night * DAY + (index * shape.attempts + attempt) * 20_000;
        writeTrial(join(folder, `job-${rank + 1}`), { task, model, fate, start, calls: shape.calls }, random);
      }
    });
  }
}

interface Trial {
  task: string;
  model: string;
  fate: Fate;
  start: number;
  calls: number;
}

function writeTrial(job: string, trial: Trial, random: Random): void {
  const { task, model, fate, start } = trial;
  const name = `${task}__${hex(8, random)}`;
  let now = start;
  const tick = (): string => new Date((now += Math.floor(4000 + random() * 14_000))).toISOString();
  const metrics = (step: number): object => {
    const tokens = 3000 + step * 900 + Math.floor(random() * 500);
    return {
      prompt_tokens: tokens,
      completion_tokens: 60 + Math.floor(random() * 300),
      cost_usd: tokens * 2e-6,
    };
  };
  const said = (message: string, step: number): object => ({
    source: 'agent',
    timestamp: tick(),
    model_name: model,
    message,
    metrics: metrics(step),
  });
  const steps = [
    { source: 'user', timestamp: tick(), message: `Work on ${task} until its tests pass.` },
    ...callsOf(trial).map(([command, content], step) => ({
      ...said('', step),
      tool_calls: [{ tool_call_id: `call-${step}`, function_name: 'bash', arguments: { command } }],
      observation: { results: [{ source_call_id: `call-${step}`, content }] },
    })),
    ...(['pass', 'wrong', 'false-success'].includes(fate)
      ? [said('Done. All tests pass now.', trial.calls)]
      : []),
  ].map((step, index) => ({ step_id: index + 1, ...step }));
  const exception = {
    timeout: {
      exception_type: 'AgentTimeoutError',
      exception_message: 'Agent execution timed out after 900 seconds',
    },
    overloaded: { exception_type: 'InternalServerError', exception_message: 'Error code: 529 - Overloaded' },
  };
  const agent = { name: 'coder', version: '2.4.0' };
  mkdirSync(join(job, name, 'agent'), { recursive: true });
  const write = (file: string, data: object): void =>
    writeFileSync(join(job, name, file), JSON.stringify(data));
  write('agent/trajectory.json', {
    schema_version: 'ATIF-v1.4',
    session_id: hex(16, random),
    agent: { ...agent, model_name: model },
    steps,
  });
  write('result.json', {
    task_name: task,
    trial_name: name,
    source: 'shop-tasks',
    config: { agent: { name: agent.name, model_name: model } },
    agent_info: { ...agent, model_info: { name: model } },
    verifier_result: fate === 'overloaded' ? null : { rewards: { reward: Number(fate === 'pass') } },
    exception_info: fate === 'timeout' || fate === 'overloaded' ? exception[fate] : null,
    started_at: new Date(start).toISOString(),
    finished_at: tick(),
  });
}

function callsOf({ task, fate, calls }: Trial): Call[] {
  const module = task.split('-').slice(-2).join('_');
  const test = `pytest tests/test_${module}.py`;
  const failing: Call = [
    test,
    `FAILED tests/test_${module}.py::test_totals - AssertionError: assert 41 == 42\n===== 1 failed, 11 passed in 1.84s =====`,
  ];
  const edit: Call = [`sed -i 's/round(total)/round(total, 2)/' shop/${module}.py`, ''];
  const passing: Call = [test, '===== 12 passed in 1.71s ====='];
  const endings: Record<Fate, Call[]> = {
    pass: [failing, edit, passing],
    wrong: [failing, [`sed -i 's/total + tax/total/' shop/views.py`, ''], passing],
    loop: [edit, failing, failing, failing, failing],
    timeout: [failing],
    'false-success': [failing, edit, failing],
    overloaded: [],
  };
  const reading = Array.from({ length: calls - endings[fate].length }, (_, step): Call =>
    step % 2
      ? [`cat shop/part_${step}.py`, `def part_${step}(order):\n    return order.total\n`]
      : [`grep -rn "rate_${step}" shop`, `shop/part_${step + 1}.py:12: rate_${step} = 0.2`],
  );
  return [...reading, ...endings[fate]];
}
