import { plural } from '../../common/units.ts';
import type { Conversations } from '../../conversation/index.ts';
import { stringOf } from '../../conversation/parts.ts';
import type { At, Identity } from '../../conversation/types.ts';
import { isObject, type JsonObject } from '../../input/json.ts';
import type { SourceLog } from '../../input/source-log.ts';
import { validatorFor, type RecordOf } from '../../input/validation.ts';
import type { Adapter } from '../adapter.ts';
import { ThreadReader } from './thread-reader.ts';

type Meta = RecordOf<'codex#sessionMeta'>;

const is = { line: validatorFor('codex#line'), meta: validatorFor('codex#sessionMeta') };
const THREAD_ID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;
const CONTINUES = 'This rollout continues another, which holds the earlier turns and their tokens.';

interface Rollout {
  reader?: ThreadReader;
  meta?: Pick<Meta, 'id' | 'forked_from_id'>;
  start?: number;
  isBare?: boolean;
  nextOrdinal?: number;
}

/** The first line of the oldest layout, which has no envelope. */
export function isBareHeader(record: JsonObject): boolean {
  return 'instructions' in record && 'id' in record && 'timestamp' in record && !('type' in record);
}

/** Finds the thread that each line belongs to, and keeps the account of its file. */
export class RolloutAdapter implements Adapter {
  readonly #files = new Map<SourceLog, Rollout>();

  constructor(private readonly conversations: Conversations) {}

  push(record: JsonObject, log: SourceLog, line: number): void {
    if (!this.#files.has(log)) {
      this.#files.set(log, {});
      this.pushRemnant(log);
    }
    const file = this.#files.get(log)!;
    const at = { source: log.at(line), time: log.time(record.timestamp, line) };
    if ('record_type' in record) log.records++;
    else if (isBareHeader(record)) {
      file.isBare = true;
      if (log.accept(is.meta, record, line)) this.#readHeader(record, file, at);
    } else if (file.isBare && !('payload' in record))
      this.#readerOf(file, at).read('bare item', record, log, at);
    else if (log.check(is.line, record, line)) {
      const { type, payload, ordinal } = record;
      if (ordinal !== undefined) this.#checkOrdinal(ordinal, file, at);
      if (type !== 'session_meta') this.#readerOf(file, at).read(type, payload, log, at);
      else if (log.accept(is.meta, payload, line)) this.#readHeader(payload, file, at);
    }
  }

  pushRemnant(log: SourceLog): void {
    this.conversations.hideInPath(log.path, THREAD_ID);
  }

  #readHeader(meta: Meta, file: Rollout, at: At): void {
    const { id, session_id: sessionId, forked_from_id: forkedFrom, history_base: base, source, git } = meta;
    const subagent = typeof source === 'object' ? source.subagent : undefined;
    const parentId =
      meta.parent_thread_id ??
      (typeof subagent === 'object' ? subagent.thread_spawn?.parent_thread_id : undefined);
    for (const each of [id, sessionId, parentId, forkedFrom]) if (each) this.conversations.hide(each);
    if (file.meta?.id === id || isCopiedIntoFork(id, file, at)) return;

    // A thread can go on in a new file, as after a revert, whose name then ends in an id of its own.
    const [threadInName, fileInName] = at.source.path.match(THREAD_ID)?.slice(-2) ?? [];
    const isContinued = isObject(base) && base.thread_id === id;
    const ownId = (threadInName === id && fileInName) || (isContinued ? `${id} from ${at.time}` : id);
    const opensWithCopy = typeof meta.subagent_history_start_ordinal === 'number';
    const forkOf = forkedFrom ?? (opensWithCopy ? parentId : undefined);
    const inherits = opensWithCopy ? 'copy' : parentId !== undefined || isObject(base) ? 'total' : undefined;
    const reader = this.#begin(file, at, { id: ownId, sessionId: id, parentId, forkOf }, inherits);
    file.meta = { id, forked_from_id: forkedFrom };
    reader.thread.describe({
      version: meta.cli_version,
      cwd: meta.cwd,
      branch: isObject(git) ? stringOf(git.branch) : undefined,
      commit: isObject(git) ? stringOf(git.commit_hash) : undefined,
    });
    reader.readInstructionsCopy(meta.instructions, at);
    if (isObject(base)) this.conversations.note(at.source.path, CONTINUES);
  }

  #readerOf(file: Rollout, at: At): ThreadReader {
    if (file.reader) return file.reader;
    this.conversations.lose(
      at.source,
      'missing-start',
      'The rollout does not begin with its session_meta record.',
    );
    return this.#begin(file, at, { id: at.source.path.match(THREAD_ID)?.at(-1) });
  }

  #begin(
    file: Rollout,
    at: At,
    identity: Omit<Identity, 'producer'>,
    inherits?: 'copy' | 'total',
  ): ThreadReader {
    const thread = this.conversations.open(at, { producer: 'Codex CLI', ...identity });
    thread.describe({ agent: 'codex', logsSubagentsApart: true });
    file.start = at.time;
    return (file.reader = new ThreadReader(thread, inherits));
  }

  #checkOrdinal(ordinal: number, file: Rollout, { source }: At): void {
    const missing = ordinal - (file.nextOrdinal ?? ordinal);
    file.nextOrdinal = ordinal + 1;
    if (missing > 0)
      this.conversations.lose(
        source,
        'sequence-gap',
        `The numbering skips ${plural(missing, 'record')} before this line.`,
      );
  }
}

/** A copied header bears the time of the fork. That of a parent whose file was joined on is older. */
function isCopiedIntoFork(
  id: string,
  { meta, reader, start = Infinity }: Rollout,
  { time = 0 }: At,
): boolean {
  if (meta?.forked_from_id === undefined) return false;
  return reader?.turns === 0 || (id === meta.forked_from_id && time >= start);
}
