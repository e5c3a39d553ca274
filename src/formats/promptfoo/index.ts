/* promptfoo's results, whole or a row on each line. A row is one test on one provider and prompt. */
import type { Conversations } from '../../conversation/index.ts';
import { isObject, type JsonObject } from '../../input/json.ts';
import type { Remark, SourceLog } from '../../input/source-log.ts';
import { validatorFor } from '../../input/validation.ts';
import { adapted, type Adapter } from '../adapter.ts';
import type { Format } from '../format.ts';
import { Grid } from './grid.ts';
import { readRow } from './row.ts';

const is = { summary: validatorFor('promptfoo#summary'), row: validatorFor('promptfoo#row') };
const NEWEST_VERSION = 3;
const TORN_START =
  /^\s*\{\s*(?:"evalId"|"results"\s*:\s*\{\s*"version")|"(?:gradingResult|promptIdx|namedScores)"\s*:/;

const isRow = (record: JsonObject): boolean =>
  'testIdx' in record && 'promptIdx' in record && 'success' in record;

/** The command wraps it, and the library returns it bare. */
function summaryIn(record: JsonObject): JsonObject | undefined {
  const summary = isObject(record.results) ? record.results : record;
  return 'results' in summary && isObject(summary.stats) && 'successes' in summary.stats
    ? summary
    : undefined;
}

export const promptfoo: Format = {
  name: 'promptfoo',
  recognises: (record) => isRow(record) || summaryIn(record) !== undefined,
  recognisesRemnant: (text) => TORN_START.test(text),
  ...adapted((conversations) => new PromptfooAdapter(conversations)),
};

class PromptfooAdapter implements Adapter {
  readonly #grids: Grid[] = [];
  /** Rows with no header are one eval to a file. */
  readonly #byFile = new Map<SourceLog, Grid>();

  constructor(private readonly conversations: Conversations) {}

  push(record: JsonObject, log: SourceLog, line: number): void {
    const summary = summaryIn(record);
    if (!summary) {
      if (!this.#byFile.has(log)) this.#byFile.set(log, new Grid());
      return this.#read(record, this.#byFile.get(log)!, log, line);
    }
    if (Number(summary.version) > NEWEST_VERSION)
      return log.rejectNewerVersion(
        line,
        `results version ${Number(summary.version)}`,
        `version ${NEWEST_VERSION}`,
      );
    if (!log.check(is.summary, summary, line)) return;
    const grid = new Grid(summary.table, record.evalId);
    this.#grids.push(grid);
    for (const row of summary.results) this.#read(row, grid, log, line, record.config);
  }

  finish(): Remark[] {
    for (const grid of [...this.#grids, ...this.#byFile.values()]) grid.nameRuns();
    return [];
  }

  #read(row: unknown, grid: Grid, log: SourceLog, line: number, config?: unknown): void {
    if (!log.accept(is.row, row, line)) return;
    const at = { source: log.at(line) };
    const thread = this.conversations.open(at, { producer: 'promptfoo', id: row.id });
    if (isObject(config) && grid.isEmpty) thread.withhold('other', config.env);
    readRow(thread, row, at);
    grid.add(thread, row);
  }
}
