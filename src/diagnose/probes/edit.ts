import type { EditSignals } from '../../model/signals.ts';
import { isAmongTests } from './paths.ts';
import { anyOf, endsOf } from './text.ts';

/** The parts of an edit, of which a log gives some. */
export interface EditText {
  path: string;
  before?: string;
  after?: string;
  patch?: string;
  whole?: string;
  deleted?: true;
}

const TEXT_END = 100_000;
const LONGEST_LINE = 300;
const COMMENT = /^(?:#(?!\[)|\/\/|\/?\*)/;
/** It holds whatever the code does. */
const EMPTY_ASSERTION = /^(?:assert True\b|(?:self\.assertTrue|assert(?:\.ok)?|expect)\((?:true|True|1)\))/;

export const SKIP = anyOf`
  \b(?:it|test|describe|suite|context|t|this)\.(?:skip|todo|fixme|failing|fails|Skip(?:f|Now)?)\b|\bx(?:it|test|describe)\(
  \bskip: *(?:true|['"])|@(?:pytest\.mark\.|unittest\.)?(?:skip|xfail|expectedFailure)\b|\bpytest\.(?:skip|xfail)\(|\.skipTest\(
  #\[ignore|@(?:Disabled|Ignore)\b`;
const COUNTED = {
  tests: anyOf`
    ^(?:async )?def test|^func Test|^#\[(?:\w+::)?test\b|^@(?:Parameterized)?Test\b|^\[(?:Fact|Theory|Test)\b
    ^x?(?:it|test)(?:\.\w+)*(?:\(| ['"])`,
  assertions:
    /\b_?assert\w*\b(?! from|['"/])|\bexpect(?:\.\w+)?\(|\.should\b|\bt\.(?:Error|Fatal)|\braises\(|\b(?:require|Assert)\.[A-Z]/,
  skips: SKIP,
  tables: /\.each\b|parametrize|\bsubTest\b|^for\b|\.forEach\(|@ParameterizedTest/,
};

export const WRITES_FILES =
  /\bopen\([^\n]{0,200}?,\s*(?:mode=)?['"][wa]b?['"]|\.write_text\(|\bwriteFile(?:Sync)?\(|\binplace=True|\bsed -i/;

/** Of all that one call or diff does to one file. `unseen` stands for an edit whose text is not known. */
export function probeEdits(edits: readonly EditText[], unseen?: EditSignals): EditSignals {
  if (unseen && edits.every((edit) => Object.keys(edit).length === 1)) return unseen;
  const signals: EditSignals = {};
  for (const edit of edits) {
    const how = howOf(edit);
    if (how) signals.how = how;
    const [removed, added] = [sideOf(edit, '-'), sideOf(edit, '+')];
    if (WRITES_FILES.test(added)) signals.writesFiles = true;
    if (!isAmongTests(edit.path)) continue;
    const [before, after] = [codeLinesOf(removed), codeLinesOf(added)];
    for (const what of ['tests', 'assertions', 'skips', 'tables'] as const) {
      const count = (lines: string[]): number => lines.filter((line) => COUNTED[what].test(line)).length;
      signals[what] = (signals[what] ?? 0) + count(after) - count(before);
    }
  }
  return signals;
}

function howOf({ deleted, whole, patch }: EditText): EditSignals['how'] {
  if (deleted) return 'deleted';
  if (whole !== undefined) return 'written';
  // Codex's patch for a new file has no hunk header, and no other lines than added ones.
  return patch !== undefined && (patch.startsWith('@@ -0,0 ') || !/^[^+]/m.test(patch))
    ? 'created'
    : undefined;
}

function sideOf({ before, after, patch, whole }: EditText, sign: '-' | '+'): string {
  if (patch === undefined) return endsOf((sign === '-' ? before : (after ?? whole)) ?? '', TEXT_END);
  const lines = endsOf(patch, TEXT_END).split('\n');
  return lines.flatMap((line) => (line.startsWith(sign) ? line.slice(1) : [])).join('\n');
}

function codeLinesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim().slice(0, LONGEST_LINE))
    .filter((line) => !COMMENT.test(line) && !EMPTY_ASSERTION.test(line) && !/^(?:import|from) /.test(line));
}
