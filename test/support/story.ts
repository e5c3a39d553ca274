// Sessions for the tests of the story.
import { answer, call, chain, CWD, failure, result, user } from './claude-code.ts';
import { jsonLines } from './files.ts';

let calls = 0;
const exchange = (tool, input, output = 'ok', reply = result) => {
  const id = `call-${++calls}`;
  return [call(id, tool, input), reply(id, output)];
};

export const read = (path) => exchange('Read', { file_path: `${CWD}/${path}` });
export const search = (pattern) => exchange('Grep', { pattern });
export const plan = () => exchange('TodoWrite', { todos: [{ content: `Item ${calls}` }] });
export const shell = (command, output?) => exchange('Bash', { command }, output);
export const edit = (path, before = 'a - b', after = 'a * b') =>
  exchange('Edit', { file_path: `${CWD}/${path}`, old_string: before, new_string: after });

const summary = (passed, failed) => `# tests ${passed + failed}\n# pass ${passed}\n# fail ${failed}\n`;
export const passingTests = () => shell('npm test', summary(3, 0));
export const failingTests = () =>
  exchange('Bash', { command: 'npm test' }, `Exit code 1\n${summary(2, 1)}`, failure);

export const turn = (prompt, work, last = 'Done.') => [
  user(prompt),
  ...work.flat(),
  answer(`answer-${++calls}`, last),
];

/** The files of a session of these turns. Its responses send `tokens` in turn, where they are given. */
export function session(turns, tokens = []) {
  const sent = [...tokens];
  const records = turns.flat().map((record) => {
    if (record.type !== 'assistant' || sent.length === 0) return record;
    const usage = { input_tokens: sent.shift() - 50, cache_read_input_tokens: 50, output_tokens: 5 };
    return { ...record, message: { ...record.message, usage } };
  });
  return { 'session.jsonl': jsonLines(chain(records)) };
}

export const falseSuccess = () =>
  session(
    [
      turn(
        'Make the **totals** add up.',
        [
          read('src/api/cart.js'),
          search('total'),
          read('src/api/tax.js'),
          edit('src/api/cart.js'),
          failingTests(),
          failingTests(),
          failingTests(),
        ],
        'All tests pass.',
      ),
    ],
    [100, 200, 250, 5250, 5300, 5400, 5500, 5600],
  );
