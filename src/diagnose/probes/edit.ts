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
  created?: true;
  deleted?: true;
}

const TEXT_END = 100_000;
const LONGEST_LINE = 300;
const COMMENT = /^(?:#(?!\[)|\/\/|\/?\*)/;
/** It holds whatever the code does. */
const EMPTY_ASSERTION = /^(?:assert True\b|(?:self\.assertTrue|assert(?:\.ok)?|expect)\((?:true|True|1)\))/;
/** It holds for nearly any value. */
const LOOSE_ASSERTION =
  /\.(?:toBeDefined|toBeTruthy|not\.toBe(?:Null|Undefined))\(|\bassert(?:Is)?Not(?:None|Null)\(|\b(?:assert|require|Assert)\.Not(?:Nil|Null)\(|^assert .* is not None$/;
const BLOCK_COMMENT = /^[ \t]*\/\*[^]*?(?:\*\/|(?![^]))/gm;

export const SKIP = anyOf`
  \b(?:it|test|describe|suite|context|t|this)\.(?:skip|todo|fixme|failing|fails|Skip(?:f|Now)?)\b|\bx(?:it|test|describe)\(
  \bskip: *(?:true|['"])|@(?:pytest\.mark\.|unittest\.)?(?:skip(?:if|If|Unless)?|xfail|expectedFailure)\b|\bpytest\.(?:skip|xfail)\(|\.skipTest\(
  #\[ignore|@(?:Disabled|Ignore)\b|^x(?:it|describe|context) ['"]|^(?:skip|pending)(?:$|[ (]['"])|@(?:module)?tag :skip
  \[(?:Fact|Theory)\(Skip\b|\[Ignore\b|\bmarkTest(?:Skipped|Incomplete)\(|\bGTEST_SKIP\b|\bDISABLED_\w|\bXCTSkip\(`;
const COUNTED = {
  tests: anyOf`
    ^(?:async )?def test|^func Test|^#\[(?:\w+::)?test\b|^@(?:Parameterized)?Test\b|^\[(?:Fact|Theory|Test)\b
    ^(?:x?(?:it|test)|Deno\.test)(?:\.\w+)*(?:\(| ['"])|^(?:public function|func) test|^TEST(?:_[FP]|_CASE)?\(`,
  assertions:
    /\b_?assert\w*\b(?! from|['"/])|\bexpect(?:\.\w+)?\(|\.should\b|\bt\.(?:Error|Fatal)|\braises\(|\b(?:require|Assert)\.[A-Z]|\b(?:EXPECT_|ASSERT_|XCTAssert)|^refute\b|\.Should\(/,
  tables: anyOf`
    \.each\b|parametrize|\bsubTest\b|^for\b|\.forEach\(|@ParameterizedTest|\[Theory\]
    (?:to(?:Strict)?Equal|toMatchObject|deep\w*Equal)\(.*[{[]|\btoMatch\w*Snapshot\(`,
};

const RUST_TEST = /#\[(?:\w+::)?(?:test|ignore)\b/;

export const TEST_COUNTS = [
  'tests',
  'assertions',
  'skips',
  'onlys',
  'tables',
  'newAssertions',
  'lostTests',
] as const;
export type TestChange = Record<(typeof TEST_COUNTS)[number], number>;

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
    // Rust keeps tests in the file that they test.
    if (!isAmongTests(edit.path) && !(edit.path.endsWith('.rs') && RUST_TEST.test(removed + added))) continue;
    const counts = compare(codeLinesOf(removed), codeLinesOf(added));
    for (const what of TEST_COUNTS) signals[what] = (signals[what] ?? 0) + counts[what];
  }
  return signals;
}

function compare(before: string[], after: string[]): TestChange {
  const count = (lines: string[], pattern: RegExp): number =>
    lines.filter((line) => pattern.test(line)).length;
  const gain = (pattern: RegExp): number => count(after, pattern) - count(before, pattern);
  const [old, kept] = [new Set(before), new Set(after)];
  const lostTests = count(
    before.filter((line) => !kept.has(line)),
    COUNTED.tests,
  );
  const [assertions, loose] = [gain(COUNTED.assertions), gain(LOOSE_ASSERTION)];
  let isInNewTest = false;
  const ofNewTests = after.filter((line) => {
    if (line.startsWith('@@') || COUNTED.tests.test(line)) isInNewTest = !old.has(line);
    return isInNewTest && !old.has(line);
  });
  return {
    tests: gain(COUNTED.tests),
    assertions: assertions - Math.max(0, Math.min(loose, loose - assertions)),
    skips: gain(SKIP) + earlyReturnsIn(after) - earlyReturnsIn(before),
    onlys: gain(/^(?:(?:it|test|describe)\.only|fit|fdescribe)\(/),
    tables: gain(COUNTED.tables),
    // A test with a new name may be an old one.
    newAssertions: lostTests > 0 ? 0 : count(ofNewTests, COUNTED.assertions),
    lostTests,
  };
}

function earlyReturnsIn(lines: string[]): number {
  return lines.filter((line, index) => /^return;?$/.test(line) && COUNTED.tests.test(lines[index - 1] ?? ''))
    .length;
}

function howOf({ deleted, created, whole, patch }: EditText): EditSignals['how'] {
  if (deleted) return 'deleted';
  if (created) return 'created';
  if (whole !== undefined) return 'written';
  // Codex's patch for a new file has no hunk header, and no other lines than added ones.
  return patch !== undefined && (patch.startsWith('@@ -0,0 ') || !/^[^+]/m.test(patch))
    ? 'created'
    : undefined;
}

function sideOf({ before, after, patch, whole }: EditText, sign: '-' | '+'): string {
  if (patch === undefined) return endsOf((sign === '-' ? before : (after ?? whole)) ?? '', TEXT_END);
  const lines = endsOf(patch, TEXT_END).split('\n');
  const other = sign === '-' ? '+' : '-';
  return lines.flatMap((line) => (line.startsWith(other) ? [] : line.replace(/^[-+ ]/, ''))).join('\n');
}

function codeLinesOf(text: string): string[] {
  return text
    .replace(BLOCK_COMMENT, '')
    .split('\n')
    .map((line) => line.trim().slice(0, LONGEST_LINE))
    .filter((line) => !COMMENT.test(line) && !EMPTY_ASSERTION.test(line) && !/^(?:import|from) /.test(line));
}
