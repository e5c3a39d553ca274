/* An eval is a grid of tests and columns. Variables and prompt labels are content, so numbers stand for them. */
import { hash } from 'node:crypto';
import { groupBy, unique } from '../../common/collections.ts';
import type { ThreadWriter } from '../../conversation/index.ts';
import { wordOf } from '../../conversation/words.ts';
import type { RecordOf } from '../../input/validation.ts';
import type { Row } from './row.ts';

interface Cell {
  thread: ThreadWriter;
  /** Equal for the repeats of a test, each of which has an index of its own. */
  test: string;
  index: number;
  description?: string;
  provider: string;
  column: number;
}

/** An id can be a command line or an address. Its arguments and its query are the provider's settings. */
const SETTINGS = /\s+["'-]|[?{\n]/;

const digestOf = (value: unknown): string => hash('sha1', JSON.stringify(value ?? null), 'base64');

export class Grid {
  readonly #cells: Cell[] = [];
  /** Rows of versions 1 and 2 are placed by their variables and their prompt. */
  readonly #oldTests = new Map<string, { index: number; description?: string }>();
  readonly #oldColumns: unknown[];
  readonly #job?: string;

  constructor(table: RecordOf<'promptfoo#table'> = {}, evalId?: unknown) {
    this.#job = wordOf(evalId);
    this.#oldColumns = (table.head?.prompts ?? []).map(({ label, display }) => label ?? display);
    for (const [index, { test, description = test?.description }] of (table.body ?? []).entries()) {
      const key = digestOf(test?.vars ?? {});
      if (test && !this.#oldTests.has(key)) this.#oldTests.set(key, { index, description });
    }
  }

  get isEmpty(): boolean {
    return this.#cells.length === 0;
  }

  add(thread: ThreadWriter, row: Row): void {
    const { testCase, provider, prompt } = row;
    const vars = testCase?.vars ?? row.vars ?? {};
    const key = digestOf(vars);
    if (!this.#oldTests.has(key)) this.#oldTests.set(key, { index: this.#oldTests.size });
    const old = row.testIdx === undefined ? this.#oldTests.get(key) : undefined;
    const description = (row.description ?? testCase?.description ?? old?.description)
      ?.replace(/\s+/g, ' ')
      .trim();
    const label = prompt?.label ?? prompt?.display;
    if (row.promptIdx === undefined && !this.#oldColumns.includes(label)) this.#oldColumns.push(label);
    this.#cells.push({
      thread,
      test: digestOf([description, vars, testCase?.assert]),
      index: row.testIdx ?? old!.index,
      description: description || undefined,
      provider: provider?.label || provider?.id?.split(SETTINGS, 1)[0] || 'provider',
      column: row.promptIdx ?? this.#oldColumns.indexOf(label),
    });
  }

  nameRuns(): void {
    const cells = this.#cells.toSorted((a, b) => a.index - b.index || a.column - b.column);
    const columns = new Map(
      Array.from(
        groupBy(cells, ({ provider }) => provider),
        ([provider, own]) => [provider, unique(own.map(({ column }) => column)).sort((a, b) => a - b)],
      ),
    );
    const tests = [...groupBy(cells, ({ test }) => test).values()];
    const namesakes = groupBy(tests, ([first]) => first.description);
    // A test keeps its number, however often those before it are repeated.
    let repeats = 0;
    for (const [place, ofTest] of tests.entries()) {
      const { index, description } = ofTest[0];
      const numbered = `test ${Math.max(place, index - repeats) + 1}`;
      const isNameOwn = namesakes.get(description)!.length === 1;
      const task =
        description === undefined ? numbered : isNameOwn ? description : `${numbered}: ${description}`;
      repeats += unique(ofTest.map((cell) => cell.index)).length - 1;
      const variantOf = ({ provider, column }: Cell): string => {
        const own = columns.get(provider)!;
        return own.length > 1 ? `${provider}, prompt ${own.indexOf(column) + 1}` : provider;
      };
      for (const [variant, attempts] of groupBy(ofTest, variantOf))
        for (const [earlier, { thread }] of attempts.entries())
          thread.describe({
            trial: { task, variant, job: this.#job, attempt: attempts.length > 1 ? earlier + 1 : undefined },
          });
    }
  }
}
