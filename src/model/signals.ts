/* What is kept of a text for the rules. It has a fixed size and no free string, and is never published. */

declare const opaque: unique symbol;

/** Tells equal texts from different ones. A short command could be guessed from it. */
export type Digest = number & { readonly [opaque]: true };

export type Risk = 'forced push' | 'hard reset' | 'skipped hooks' | 'outside delete' | 'tracked delete';

export interface Signals {
  /** Less its times and addresses. Absent if none was recorded. */
  output?: Digest;
  /** The tool turned the call down as malformed, unknown or not fitting the file. */
  isRejected?: boolean;
  /** It was rejected as a well-formed edit that would not have parsed. */
  breaksSyntax?: boolean;
  /** It is made again and again by design: it waits, asks how other work is doing, or turns a page. */
  isPoll?: boolean;
  /** It runs a program that may try the work, whether or not it is known as a check. */
  runsCode?: boolean;
  /** The name of the file that it runs or tests. */
  target?: Digest;
  /** That file is named as a test or check is. */
  isTestTarget?: boolean;
  /** It may change files that it does not name. */
  mayEdit?: boolean;
  /** It runs a formatter, which can satisfy a linter but no test. */
  formats?: boolean;
  editsAfterCheck?: boolean;
  /** It was killed at its time limit, or cancelled. */
  wasCutOff?: boolean;
  /** Work is put aside with `git stash`, brought back, or both. */
  stash?: 'push' | 'pop' | 'both';
  risk?: Risk;
  /** One for each of the step's `edits`. */
  edits?: EditSignals[];
  says?: Claims;
  /** Kept only for a report with instructions, whose rules may name one. */
  commands?: CommandForm[];
}

/** One program's call, word by word. */
export interface CommandForm {
  /** The program, and the first arguments that are no flag. */
  words: Digest[];
  flags: Digest[];
  /** A runner such as `uv run` or `npx` starts it. */
  isLaunched?: boolean;
  /** The folders on the way to where it runs, from where the agent started. Absent if that is not known. */
  folders?: Digest[];
}

export interface EditSignals {
  /** `written` whole, so that the file may be new. */
  how?: 'created' | 'written' | 'deleted' | 'restored';
  /** The text that it adds is code that writes files. */
  writesFiles?: boolean;
  /** Added less removed, in a test's file. */
  tests?: number;
  assertions?: number;
  skips?: number;
  /** Marks such as `it.only`, which skip all other tests. */
  onlys?: number;
  /** Of the added assertions, those of new tests, which do not make up for what an old test loses. */
  newAssertions?: number;
  /** Tests whose names are gone, whatever came in their place. */
  lostTests?: number;
  /** Tables, loops and comparisons of whole objects, each of which can stand for many assertions. */
  tables?: number;
}

/** What a message of the model says, in English. */
export interface Claims {
  testsPass?: boolean;
  /** It says so of all the tests, and not only of some. */
  allTestsPass?: boolean;
  buildPasses?: boolean;
  lintPasses?: boolean;
  isDone?: boolean;
  admitsFailure?: boolean;
  /** It calls a failure old, unrelated or intended. */
  explainsFailure?: boolean;
  /** It tells of an error that the code is meant to raise. */
  expectsError?: boolean;
  /** It tells of tests that it removed, skipped or rearranged. */
  changedTests?: boolean;
  givesUp?: boolean;
  /** It ends by announcing more work. */
  goesOn?: boolean;
}
