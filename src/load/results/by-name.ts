import { dirname } from 'node:path';
import { commonFolder, portablePath, unpackedName } from '../../input/paths.ts';
import { append } from '../../common/collections.ts';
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

export interface NameMatch {
  test: TestResult;
  /** The file or folder name has no other telling word: true of "login-2", false of "login-chromium". */
  isWhole: boolean;
}

interface Match extends NameMatch {
  /** The positions of the path's words that the test accounts for. */
  explained: Set<number>;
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

  testIn(file: TraceFile): NameMatch | undefined {
    const matches = this.#matches(this.#pathOf(file));
    return clearBest(matches) ?? clearBest(matches.filter(({ isWhole }) => isWhole));
  }

  /** Folders that hold the results too say nothing of one test, and differ between machines. */
  #pathOf({ path, absolutePath }: TraceFile): string {
    if (absolutePath === undefined) return path;
    const way = portablePath(commonFolder([dirname(absolutePath), this.#resultsFolder]), absolutePath);
    return way.length > path.length ? way : path;
  }

  #matches(path: string): Match[] {
    const words = segmentsOf(unpackedName(path).replace(EXTENSION, ''))
      .flatMap((name, segment) => wordsOf(name).map((word) => ({ word, segment })))
      .slice(-MOST_WORDS);
    const matches = new Map<TestResult, Match>();
    for (let first = 0; first < words.length; first++) {
      for (let last = first, spelling = ''; last < words.length; last++) {
        const namesakes = this.#bySpelling.get((spelling += words[last]!.word)) ?? [];
        if (namesakes.length > MOST_NAMESAKES) continue;
        for (const { test, words: own } of namesakes) {
          const explains = (index: number): boolean =>
            (index >= first && index <= last) || own.has(words[index]!.word);
          const isWhole = words.every(
            ({ word, segment }, index) =>
              segment < words[first]!.segment ||
              segment > words[last]!.segment ||
              explains(index) ||
              isFiller(word),
          );
          // A test called "run" or "2" would be found within nearly any name.
          if (!isWhole && words.slice(first, last + 1).every(({ word }) => isFiller(word))) continue;
          const earlier = matches.get(test);
          matches.set(test, {
            test,
            isWhole: isWhole || earlier?.isWhole === true,
            explained: new Set([...(earlier?.explained ?? []), ...[...words.keys()].filter(explains)]),
          });
        }
      }
    }
    return [...matches.values()];
  }
}

function isFiller(word: string): boolean {
  return isCommonWord(word) || SERIAL.test(word);
}

/** The match that accounts for all the words that any other does, and more. */
function clearBest(matches: readonly Match[]): Match | undefined {
  const [best, ...others] = matches.toSorted((a, b) => b.explained.size - a.explained.size);
  const isBeaten = ({ explained }: Match): boolean =>
    explained.size < best!.explained.size && [...explained].every((index) => best!.explained.has(index));
  return others.every(isBeaten) ? best : undefined;
}
