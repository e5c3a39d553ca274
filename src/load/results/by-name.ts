import { dirname } from 'node:path';
import { commonFolder, portablePath } from '../../input/paths.ts';
import { append } from '../../model/collections.ts';
import type { TestResult } from './test-result.ts';
import { isCommonWord, segmentsOf, wordsOf, type TraceFile } from './trace-file.ts';

/** A number, part of a time, or a generated id. */
const SERIAL = /^\d[\dtz]*$|^(?=\D*\d)(?:[\da-f]{4,}|\w{8,})$/;
const EXTENSION = /\.[a-z]{1,6}$/i;
const TEST_PREFIX = /^test(?:_|(?=[A-Z]))/;
/** A name that more tests share tells none of them apart. */
const MOST_NAMESAKES = 50;
const MOST_WORDS = 100;

interface Named {
  test: TestResult;
  /** Of its suite and its whole name. */
  words: Set<string>;
}

/** Finds the one test whose name a trace's path spells, whatever its case and punctuation. */
export class TestNames {
  readonly #bySpelling = new Map<string, Named[]>();
  readonly #resultsFolder: string;

  constructor(tests: readonly TestResult[]) {
    this.#resultsFolder = commonFolder([...new Set(tests.flatMap((test) => test.folder ?? []))]);
    for (const test of tests) {
      const named = { test, words: new Set(wordsOf(`${test.suite ?? ''} ${test.name}`)) };
      const own = test.name.split(/ [>›] /).at(-1)!;
      // Jest puts the outer `describe` before the name, with only a space.
      const bare = own.startsWith(`${test.suite} `) ? own.slice(test.suite!.length) : own;
      const names = [test.name, own, bare.replace(TEST_PREFIX, '')];
      for (const spelling of new Set(names.map((name) => wordsOf(name).join(''))))
        append(this.#bySpelling, spelling, named);
    }
  }

  /** The test that accounts for all the words that any other does, and more. */
  testIn(file: TraceFile): TestResult | undefined {
    const [best, ...others] = [...this.#matches(this.#pathOf(file))].sort((a, b) => b[1].size - a[1].size);
    if (!best) return undefined;
    const [test, explained] = best;
    const isClear = others.every(
      ([, rival]) => rival.size < explained.size && [...rival].every((index) => explained.has(index)),
    );
    return isClear ? test : undefined;
  }

  /** Folders that hold the results too say nothing of one test, and differ between machines. */
  #pathOf({ path, absolutePath }: TraceFile): string {
    if (absolutePath === undefined) return path;
    const way = portablePath(commonFolder([dirname(absolutePath), this.#resultsFolder]), absolutePath);
    return way.length > path.length ? way : path;
  }

  /** For each test that the path names, the positions of the words that it accounts for. */
  #matches(path: string): Map<TestResult, Set<number>> {
    const words = segmentsOf(path.replace(EXTENSION, ''))
      .flatMap((name, segment) => wordsOf(name).map((word) => ({ word, segment })))
      .slice(-MOST_WORDS);
    const matches = new Map<TestResult, Set<number>>();
    for (let first = 0; first < words.length; first++) {
      for (let last = first, spelling = ''; last < words.length; last++) {
        const namesakes = this.#bySpelling.get((spelling += words[last]!.word)) ?? [];
        if (namesakes.length > MOST_NAMESAKES) continue;
        for (const { test, words: own } of namesakes) {
          const explains = (index: number): boolean =>
            (index >= first && index <= last) || own.has(words[index]!.word);
          // Another word in the same file or folder name makes it another name: "login-twice" is not "login".
          const isWhole = words.every(
            ({ word, segment }, index) =>
              segment < words[first]!.segment ||
              segment > words[last]!.segment ||
              explains(index) ||
              isCommonWord(word) ||
              SERIAL.test(word),
          );
          if (isWhole)
            matches.set(test, new Set([...(matches.get(test) ?? []), ...[...words.keys()].filter(explains)]));
        }
      }
    }
    return matches;
  }
}
