// Short sessions, and what the rules find in them.
import { answer, call, chain, CWD, failure, response, result, user } from '../support/claude-code.ts';
import { jsonLines } from '../support/files.ts';
import { reportOfFiles } from '../support/reports.ts';

let ids = 0;
export const use = (tool, input, output = 'ok', reply = result) => {
  const id = `call-${++ids}`;
  return [call(id, tool, input), reply(id, output)];
};
export const run = (command, output = '') => use('Bash', { command }, output);
export const fail = (command, output) => use('Bash', { command }, `Exit code 1\n${output}`, failure);
export const read = (path, text = 'text') => use('Read', { file_path: `${CWD}/${path}` }, text);
export const write = (path, content = 'text') => use('Write', { file_path: `${CWD}/${path}`, content });
export const edit = (path = 'src/sum.js', before = 'a - b', after = `a + ${++ids}`) =>
  use('Edit', { file_path: `${CWD}/${path}`, old_string: before, new_string: after });
export const remark = (text) => [response(`remark-${++ids}`, [{ type: 'text', text }])];
export const ask = () => [user('Please see to it.')];
export const say = (text) => [answer(`answer-${++ids}`, text)];
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).flat();

/** What Jest prints when these of three tests fail. */
export const jest = (...failing) =>
  [
    ...failing.map((title) => `  ✕ ${title} (${++ids} ms)`),
    `Tests: ${failing.length > 0 ? `${failing.length} failed, ` : ''}${3 - failing.length} passed, 3 total`,
  ].join('\n');
export const red = (...failing) => fail('npm test', jest(...(failing.length > 0 ? failing : ['adds'])));
export const green = () => run('npm test', jest());

export const logOf = (scene) => jsonLines(chain([ask(), ...scene].flat()));
export const runOf = async (scene, options?) =>
  (await reportOfFiles({ 'session.jsonl': logOf(scene) }, options)).runs[0];

export const findingsIn = ({ observations = [] }) => observations.filter(({ level }) => level !== 'note');

/** A problem is marked with "!". */
export const codesIn = (run) =>
  findingsIn(run)
    .map(({ code, level }) => (level === 'problem' ? `${code}!` : code))
    .join(' ');
