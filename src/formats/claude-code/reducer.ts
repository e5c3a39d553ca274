import type { JsonObject } from '../../input/json.ts';
import type { Remark, SourceLog } from '../../input/source-log.ts';
import type { DraftRun } from '../../model/draft.ts';
import type { Intake } from '../../redact/intake.ts';
import type { Reducer } from '../format.ts';
import { agentIdOf } from './companions.ts';
import { readAttachment, readSystem } from './events.ts';
import { BOOKKEEPING, isStreamOutput, isSubagentMeta } from './recognise.ts';
import { is, type ChainRecord } from './records.ts';
import { Responses } from './responses.ts';
import { draftSession } from './run.ts';
import { Session, type Place } from './session.ts';
import { readUser } from './user.ts';

const STREAM_OUTPUT =
  'This is the printed output of claude -p, not a session log; name the session file under ~/.claude/projects.';
const PRIVATE_NAME = /(?<=^|\/)(?:(?:[A-Za-z]-)?-[\w-]{7,}(?=\/)|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})/g;

/** Files each record under its session, and there under the main conversation or a subagent's. */
export class ClaudeCodeReducer implements Reducer {
  readonly #sessions = new Map<string, Session>();
  readonly #responses = new Responses();
  readonly #toolUseIdByAgent = new Map<string, string>();
  readonly #latestSessions = new Map<SourceLog, { id?: string; session: Session }>();
  readonly #streamOutputs = new Set<SourceLog>();

  constructor(private readonly intake: Intake) {}

  push(record: JsonObject, source: SourceLog, line: number): void {
    if (isStreamOutput(record)) return this.#rejectStreamOutput(source, line);
    if (isSubagentMeta(record)) return this.#readMeta(record, source, line);
    let place: Place | undefined;
    switch (record.type) {
      case 'user':
        if (!source.accept(is.user, record, line) || !(place = this.#place(record, source, line))) return;
        return readUser(record, place);
      case 'assistant':
        if (source.accept(is.assistant, record, line) && (place = this.#place(record, source, line)))
          this.#responses.read(record, place);
        return;
      case 'system':
        if (!source.accept(is.system, record, line) || !(place = this.#place(record, source, line))) return;
        if (!readSystem(record, place)) source.countUnknownKind(`system/${record.subtype}`);
        return;
      case 'attachment':
        if (source.accept(is.attachment, record, line) && (place = this.#place(record, source, line)))
          readAttachment(record, place);
        return;
      default:
        return this.#passOver(record, source);
    }
  }

  pushRemnant(source: SourceLog): void {
    this.#hideNamesIn(source.path);
  }

  finish(isLast = false): { runs: DraftRun[]; remarks: Remark[] } {
    const drafts = [...this.#sessions.values()].map((session) =>
      draftSession(session, this.#toolUseIdByAgent, isLast),
    );
    return {
      runs: drafts.flatMap(({ run }) => run ?? []),
      remarks: drafts.flatMap(({ remarks }) => remarks),
    };
  }

  #place(record: ChainRecord, log: SourceLog, line: number): Place | undefined {
    const session = this.#session(record.sessionId, log);
    const time = log.time(record.timestamp, line);
    if (session.cwd === undefined && record.cwd) this.#hideFolderOf(record.cwd);
    const thread = session.admit(record, time);
    return thread && { session, thread, source: log.at(line), time, intake: this.intake };
  }

  /** A record that names none is of the same session as the one before it. */
  #session(id: string | undefined, log: SourceLog): Session {
    const latest = this.#latestSessions.get(log);
    if (latest && (id === undefined || id === latest.id)) return latest.session;
    const key = id ?? `session in ${log.path}`;
    let session = this.#sessions.get(key);
    if (!session) this.#sessions.set(key, (session = new Session(this.intake.identity(key))));
    if (!session.paths.has(log.path)) this.#hideNamesIn(log.path);
    session.paths.add(log.path);
    this.#latestSessions.set(log, { id, session });
    return session;
  }

  /** A log's folder is its working directory with dashes, and its name a session id, not always its records'. */
  #hideNamesIn(path: string): void {
    this.intake.identitiesInPath(path, PRIVATE_NAME);
  }

  /** Memory files and task outputs lie in folders of that name too, wherever the log was copied to. */
  #hideFolderOf(cwd: string): void {
    for (const name of `${cwd.replace(/[^A-Za-z0-9]/g, '-')}/`.match(PRIVATE_NAME) ?? [])
      this.intake.identity(name);
  }

  #passOver(record: JsonObject, source: SourceLog): void {
    source.records++;
    if (!BOOKKEEPING.has(record.type)) source.countUnknownKind(String(record.type));
    if (source.records === 1) this.#hideNamesIn(source.path);
    if (typeof record.sessionId === 'string') this.#session(record.sessionId, source);
  }

  /** It describes a log, and is no record of one. */
  #readMeta(record: JsonObject, source: SourceLog, line: number): void {
    this.#hideNamesIn(source.path);
    const agentId = agentIdOf(source.path);
    if (source.check(is.subagentMeta, record, line) && agentId && record.toolUseId)
      this.#toolUseIdByAgent.set(agentId, record.toolUseId);
  }

  #rejectStreamOutput(source: SourceLog, line: number): void {
    if (!this.#streamOutputs.has(source)) source.damage(line, 'other-format', STREAM_OUTPUT);
    this.#streamOutputs.add(source);
  }
}
