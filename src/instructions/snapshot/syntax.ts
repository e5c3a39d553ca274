// JSON and TOML, with the line of the first fault.
// The package's main file is UMD, which cannot be bundled.
import { stripComments, visit } from 'jsonc-parser/lib/esm/main.js';
import { parse, TomlError } from 'smol-toml';
import type { ReadingProblem } from '../../model/snapshot.ts';

export interface Parsed {
  values?: unknown;
  problem?: ReadingProblem;
  /** Where a string stands as the value of a key, or in its list. */
  lineOf?: (key: string, value: string) => number | undefined;
}

export function parseToml(text: string): Parsed {
  try {
    return { values: parse(text) };
  } catch (error) {
    const line = error instanceof TomlError ? error.line : 1;
    return { problem: { line, message: 'The file is not valid TOML.' } };
  }
}

export function parseJson(text: string, { allowsComments }: { allowsComments: boolean }): Parsed {
  const lines = new Map<string, number>();
  let lastKey = '';
  let faultLine = 1;
  try {
    visit(
      text,
      {
        onObjectProperty: (key) => void (lastKey = key),
        onLiteralValue(value, _offset, _length, line) {
          if (typeof value === 'string') lines.set(`${lastKey}\0${value}`, line + 1);
        },
        onError(_code, _offset, _length, line) {
          faultLine = line + 1;
          throw new SyntaxError();
        },
      },
      { disallowComments: !allowsComments, allowEmptyContent: true },
    );
    const values: unknown = JSON.parse(stripComments(text).trim() || '{}');
    return { values, lineOf: (key, value) => lines.get(`${key}\0${value}`) };
  } catch {
    // Also for nesting so deep that it overflows the stack.
    return { problem: { line: faultLine, message: 'The file is not valid JSON.' } };
  }
}
