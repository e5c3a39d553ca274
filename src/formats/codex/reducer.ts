import { isObject, type JsonObject } from '../../input/json.ts';
import type { Remark, SourceLog } from '../../input/source-log.ts';
import type { DraftRun } from '../../model/draft.ts';
import type { ProblemCode } from '../../report/problems.ts';
import { plural } from '../../common/units.ts';
import type { Intake } from '../../redact/intake.ts';
import type { Reducer } from '../format.ts';
import { draftRuns } from './draft.ts';
import { is, isBareHeader, isExecEvent, type SessionMeta } from './records.ts';
import { ThreadReader } from './thread-reader.ts';
import { Thread, type Place, type ThreadHeader } from './thread.ts';

const THREAD_ID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;
const EXEC_OUTPUT =
  'This is the output of "codex exec --json", which is not read. Give the rollout of that session instead, from ~/.codex/sessions.';

interface RolloutFile {
  /** Hashed, from the file's name: the thread's, and in a later file of the thread that file's too. */
  namedIds: string[];
  reader?: ThreadReader;
  isBare?: boolean;
  isExecOutput?: boolean;
  nextOrdinal?: number;
}

/** Finds the thread that each line belongs to, and keeps the account of its file. */
export class CodexReducer implements Reducer {
  readonly #files = new Map<SourceLog, RolloutFile>();
  readonly #threads: Thread[] = [];
  readonly #remarks: Remark[] = [];

  constructor(private readonly intake: Intake) {}

  push(record: JsonObject, source: SourceLog, line: number): void {
    const file = this.#fileOf(source);
    if (file.isExecOutput) return;
    if (!file.reader && isExecEvent(record)) {
      file.isExecOutput = true;
      return source.damage(line, 'other-format', EXEC_OUTPUT);
    }
    if ('record_type' in record) {
      source.records++;
      return;
    }

    const place = { source: source.at(line), at: source.time(record.timestamp, line) };
    if (isBareHeader(record)) {
      file.isBare = true;
      if (source.accept(is.sessionMeta, record, line)) this.#readHeader(record, file, place);
    } else if (file.isBare && !('payload' in record)) {
      this.#readerOf(file, place).readBareItem(record, source, place);
    } else if (source.check(is.line, record, line)) {
      const { type, payload, ordinal } = record;
      if (ordinal !== undefined) this.#checkOrdinal(ordinal, file, place);
      if (type !== 'session_meta') this.#readerOf(file, place).read(type, payload, source, place);
      else if (source.accept(is.sessionMeta, payload, line)) this.#readHeader(payload, file, place);
    }
  }

  finish(isLast = false): { runs: DraftRun[]; remarks: Remark[] } {
    const { runs, remarks } = draftRuns(this.#threads, isLast);
    return { runs, remarks: this.#remarks.concat(remarks) };
  }

  #fileOf(source: SourceLog): RolloutFile {
    let file = this.#files.get(source);
    if (!file) {
      const ids = this.intake.identitiesInPath(source.path, THREAD_ID);
      this.#files.set(source, (file = { namedIds: ids }));
    }
    return file;
  }

  #readHeader(meta: SessionMeta, file: RolloutFile, place: Place): void {
    const hashed = (id: string | undefined): string | undefined =>
      id ? this.intake.identity(id) : undefined;
    const id = this.intake.identity(meta.id);
    hashed(meta.session_id);
    const parentId = hashed(meta.parent_thread_id ?? spawningThreadOf(meta));
    const forkedFromId = hashed(meta.forked_from_id);

    const current = file.reader?.thread;
    if (current?.header.id === id) return;
    if (current && isCopiedIntoFork(id, current, place)) {
      current.holdsParentHistory ||= id === current.header.parentId;
      return;
    }
    const { cli_version: version, originator } = meta;
    const header = {
      id,
      rolloutId: this.#rolloutIdOf(meta, file, place),
      parentId,
      forkedFromId,
      hasBase: isObject(meta.history_base),
      opensWithCopy: typeof meta.subagent_history_start_ordinal === 'number',
      version,
      originator,
    };
    const reader = this.#begin(header, file, place);
    reader.thread.cwd = meta.cwd;
    if (isObject(meta.git) && typeof meta.git.branch === 'string') reader.thread.branch = meta.git.branch;
    reader.instructions.readCopy(meta.instructions, place);
  }

  #rolloutIdOf({ id, history_base: base }: SessionMeta, { namedIds }: RolloutFile, { at }: Place): string {
    if (namedIds.at(-2) === this.intake.identity(id)) return namedIds.at(-1)!;
    return this.intake.identity(isObject(base) && base.thread_id === id ? `${id} from ${at}` : id);
  }

  #readerOf(file: RolloutFile, place: Place): ThreadReader {
    if (file.reader) return file.reader;
    this.#lose(place, 'missing-start', 'The rollout does not begin with its session_meta record.');
    const id = file.namedIds.at(-1) ?? `unnamed-thread-${this.#threads.length + 1}`;
    return this.#begin({ id, rolloutId: id }, file, place);
  }

  #begin(header: Omit<ThreadHeader, 'source'>, file: RolloutFile, { source, at }: Place): ThreadReader {
    const thread = new Thread({ ...header, source, start: at });
    this.#threads.push(thread);
    return (file.reader = new ThreadReader(thread, this.intake));
  }

  #checkOrdinal(ordinal: number, file: RolloutFile, place: Place): void {
    const missing = ordinal - (file.nextOrdinal ?? ordinal);
    file.nextOrdinal = ordinal + 1;
    if (missing > 0)
      this.#lose(place, 'sequence-gap', `The numbering skips ${plural(missing, 'record')} before this line.`);
  }

  #lose({ source: { path, line } }: Place, code: ProblemCode, message: string): void {
    this.#remarks.push({ path, problem: { code, message, line } });
  }
}

/** A copied header bears the time of the fork. That of a parent whose file was joined on is older. */
function isCopiedIntoFork(id: string, { header, turns }: Thread, { at = 0 }: Place): boolean {
  if (header.forkedFromId === undefined) return false;
  return turns.length === 0 || (id === header.forkedFromId && at >= (header.start ?? Infinity));
}

function spawningThreadOf({ source }: SessionMeta): string | undefined {
  const subagent = typeof source === 'object' ? source.subagent : undefined;
  return typeof subagent === 'object' ? subagent.thread_spawn?.parent_thread_id : undefined;
}
