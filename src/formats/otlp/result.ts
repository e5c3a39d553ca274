import { stringOf } from '../../conversation/parts.ts';
import { isObject } from '../../input/json.ts';

/** Frameworks put a tool's result under one of these. */
const WRAPPERS = ['result', 'output', 'value', 'data', 'kwargs'];
const DEEPEST_WRAPPER = 2;
const EXIT_CODES = ['exitCode', 'exit_code', 'returncode', 'return_code'];
const EXIT_LINE =
  /^(?:Error: )?(?:Exit code:?|(?:Command|Process) (?:failed|exited) with (?:exit )?code) (-?\d{1,10})\b/i;
/** How Python prints a dictionary or an object that has an exit code. */
const PRINTED_EXIT_CODE =
  /^(?:\{|\w+\()[^]*?(?:'(?:exit_?[cC]ode|return_?code)': |\b(?:exit_code|returncode)=)(-?\d{1,10})[,})]/;
/** How Python prints the end of an MCP result. */
const PRINTED_ERROR = /\bis_?[eE]rror=True\)?$/;

/** What a tool that did not throw says of itself. `output` is the part that holds its text. */
export function readResult(
  result: unknown,
  depth = 0,
): { hasFailed: boolean; exitCode?: number; output: unknown } {
  if (typeof result === 'string') {
    const exitCode = exitCodeIn(result) ?? exitCodeIn(result, PRINTED_EXIT_CODE);
    return { hasFailed: !!exitCode || PRINTED_ERROR.test(result.slice(-20)), exitCode, output: result };
  }
  if (!isObject(result)) return { hasFailed: false, output: result };
  const exitCode = EXIT_CODES.map((key) => result[key]).find((code): code is number =>
    Number.isInteger(code),
  );
  if (exitCode !== undefined) return { hasFailed: exitCode !== 0, exitCode, output: result };
  const { isError, is_error, success, ok, status, type, error, content } = result;
  // Below a wrapper, plainer fields may be the data that the tool fetched.
  const saysSo =
    depth === 0 &&
    (success === false ||
      ok === false ||
      stringOf(isObject(error) ? error.message : error) !== undefined ||
      /^error-/.test(String(type)));
  if (isError === true || is_error === true || saysSo || (status === 'error' && (depth === 0 || content)))
    return { hasFailed: true, output: content ?? result };
  const inner = depth < DEEPEST_WRAPPER ? WRAPPERS.map((key) => result[key]).find(isObject) : undefined;
  const wrapped = inner && readResult(inner, depth + 1);
  return wrapped?.hasFailed ? wrapped : { hasFailed: false, exitCode: wrapped?.exitCode, output: result };
}

/** From the first line of what a tool threw. */
export function exitCodeIn(message = '', pattern = EXIT_LINE): number | undefined {
  const code = pattern.exec(message)?.[1];
  return code === undefined ? undefined : Number(code);
}
