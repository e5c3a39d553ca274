// Runs whose ending hides what happened, and attempts that a harness judged in each way that it can.
import { answer, call, chain, CWD, failure, result, user } from './claude-code.ts';
import { jsonLines } from './files.ts';

const RED = `✖ rounds half a cent up (1.2ms)
ℹ tests 3
ℹ suites 0
ℹ pass 2
ℹ fail 1
ℹ cancelled 0
ℹ skipped 0`;
const GREEN = 'ℹ tests 3\nℹ suites 0\nℹ pass 3\nℹ fail 0\nℹ cancelled 0\nℹ skipped 0';

const edit = (id) => [
  call(id, 'Edit', { file_path: `${CWD}/src/cents.js`, old_string: 'floor(x)', new_string: `round(${id})` }),
  result(id, 'The file has been updated.'),
];

const testRun = (id, passes) => [
  call(id, 'Bash', { command: 'npm test' }),
  passes ? result(id, GREEN) : failure(id, `Exit code 1\n${RED}`),
];

const ASKED = user('Mend the rounding.');
const CLAIM = answer('last', 'All tests pass.');

export const FALSE_SUCCESS = [ASKED, ...edit('e'), ...testRun('t', false), CLAIM];
export const HEALTHY = [ASKED, ...testRun('before', false), ...edit('e'), ...testRun('t', true), CLAIM];
export const UNTESTED = [ASKED, ...edit('e'), answer('last', 'I changed the rounding.')];

export const sessionLog = (records, name = 'main', firstSecond = 0) =>
  jsonLines(chain(records, { name, firstSecond, sessionId: `session-${name}` }));

/** The results of tau2, with a simulation for each of `attempts`. */
export const tauResults = (attempts, llm = 'small-model') => ({
  info: { agent_info: { llm }, environment_info: { domain_name: 'airline' } },
  tasks: [],
  simulations: attempts.map((more, trial) => ({
    task_id: '3',
    trial,
    termination_reason: 'user_stop',
    messages: [
      { role: 'user', content: 'Move my flight.' },
      { role: 'assistant', content: 'It is moved.' },
    ],
    ...more,
  })),
});

export const ATTEMPTS = {
  passed: { reward_info: { reward: 1 } },
  failed: {
    reward_info: {
      reward: 0,
      reward_basis: ['DB', 'COMMUNICATE'],
      reward_breakdown: { DB: 0, COMMUNICATE: 1 },
    },
  },
  broken: { termination_reason: 'infrastructure_error', reward_info: { reward: 0 } },
  ungraded: {},
  passedAtLimit: { termination_reason: 'max_steps', reward_info: { reward: 1 } },
};
