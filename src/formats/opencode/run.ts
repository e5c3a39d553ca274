/* What `opencode run --format json` prints: each part once it is done, and no end of its own. */
import type { ThreadWriter } from '../../conversation/index.ts';
import type { At } from '../../conversation/types.ts';
import type { JsonObject } from '../../input/json.ts';
import type { SourceLog } from '../../input/source-log.ts';
import { validatorFor, type RecordOf } from '../../input/validation.ts';
import type { StreamReader } from '../stream.ts';
import { Parts } from './parts.ts';

const isEvent = validatorFor('opencode#event');

export class OpencodeRun implements StreamReader {
  readonly #parts: Parts;
  /** Of the latest response. The parts that it cut short are printed after it, and must not pass for a recovery. */
  #error?: RecordOf<'opencode#error'>;

  constructor(thread: ThreadWriter) {
    thread.describe({ lacks: ['prompt', 'working folder'] });
    this.#parts = new Parts(thread);
  }

  read(record: JsonObject, log: SourceLog, line: number, at: At): void {
    if (!log.accept(isEvent, record, line)) return;
    const { type, part, error } = record;
    if (error || type === 'step_start') this.#error = error;
    if (!error && !(part && this.#parts.read(part, at))) log.countUnknownKind(type);
    else if (this.#error) this.#parts.fail(this.#error, at);
  }
}
