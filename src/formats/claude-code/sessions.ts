import type { Conversations } from '../../conversation/index.ts';
import { loss } from '../../conversation/losses.ts';
import { numberOf, stringOf } from '../../conversation/parts.ts';
import type { At } from '../../conversation/types.ts';
import { isObject, type JsonObject } from '../../input/json.ts';
import type { Remark, SourceLog } from '../../input/source-log.ts';
import { validatorFor, type RecordOf } from '../../input/validation.ts';
import type { Location } from '../../model/report.ts';
import type { Adapter } from '../adapter.ts';
import { Chain } from './chain.ts';
import { agentIdOf } from './companions.ts';
import { BOOKKEEPING, isSubagentMeta, SIDE_FILE } from './recognise.ts';

type ChainRecord = RecordOf<'claude-code#chain'>;

const is = {
  user: validatorFor('claude-code#user'),
  assistant: validatorFor('claude-code#assistant'),
  system: validatorFor('claude-code#system'),
  attachment: validatorFor('claude-code#attachment'),
  subagentMeta: validatorFor('claude-code#subagentMeta'),
};

/** A log's folder is its working directory with dashes, and its name a session id, not always its records'. */
const PRIVATE_NAME = /(?<=^|\/)(?:(?:[A-Za-z]-)?-[\w-]{7,}(?=\/)|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})/g;
/** Requests that Claude Code makes for itself are logged like subagents, under an id that tells their purpose. */
const SIDE_REQUEST =
  /^a(compact|prompt_suggestion|side_question|agent_summary|session_memory|extract_memories|auto_dream|speculation)-/;
const WORKFLOW_FOLDER = /\/workflows\/([^/]+)\/[^/]+$/;

interface Session {
  id: string;
  main: Chain;
  subagents: Map<string, Chain>;
  /** Of each record that was read. */
  chainByUuid: Map<string, Chain>;
}

/** Files each record under its session, and there under the main conversation or a subagent's. */
export class SessionAdapter implements Adapter {
  readonly #sessions = new Map<string, Session>();
  readonly #latestSessions = new Map<SourceLog, Session>();
  /** The call that started a subagent, by the id of the subagent or of its workflow's run. */
  readonly #callIds = new Map<string, string>();
  readonly #subagents: { chain: Chain; names: (string | undefined)[] }[] = [];
  readonly #firstLines = new Map<string, { chain: Chain; record: ChainRecord }>();
  readonly #uuids = new Set<string>();
  /** Where each record that has not been read is named as a parent. */
  readonly #awaited = new Map<string, Location>();

  constructor(private readonly conversations: Conversations) {}

  push(record: JsonObject, log: SourceLog, line: number): void {
    if (log.records === 0) this.pushRemnant(log);
    if (SIDE_FILE.test(log.path)) return void log.records++;
    if (isSubagentMeta(record)) return this.#readMeta(record, log, line);
    const at = { source: log.at(line), time: log.time(record.timestamp, line) };
    this.#link(record, at);
    if (record.type === 'user') {
      if (!log.accept(is.user, record, line)) return;
      this.#chainOf(record, log, at)?.readUser(record, at);
      this.#readStarts(record, log);
    } else if (record.type === 'assistant') {
      if (!log.accept(is.assistant, record, line)) return;
      const chain = this.#chainOf(record, log, at);
      chain?.readAssistant(record, at, this.#isCopy(record, chain));
    } else if (record.type === 'system') {
      if (
        log.accept(is.system, record, line) &&
        this.#chainOf(record, log, at)?.readSystem(record, at) === false
      )
        log.countUnknownKind(`system/${record.subtype}`);
    } else if (record.type === 'attachment') {
      if (log.accept(is.attachment, record, line)) this.#chainOf(record, log, at)?.readAttachment(record, at);
    } else {
      log.records++;
      if (!BOOKKEEPING.has(record.type)) log.countUnknownKind(String(record.type));
      const session = stringOf(record.sessionId) && this.#sessionOf(record, log, { source: at.source });
      if (session && record.type === 'cost-state')
        session.main.thread.describe({ cost: numberOf(record.totalCostUSD) });
    }
  }

  pushRemnant(log: SourceLog): void {
    this.conversations.hideInPath(log.path, PRIVATE_NAME);
  }

  finish(): Remark[] {
    for (const { chain, names } of this.#subagents)
      chain.thread.describe({ callId: names.map((name) => this.#callIds.get(name ?? '')).find(Boolean) });
    return Array.from(this.#awaited.values(), (source) =>
      loss(source, 'missing-parent', 'The record that this one follows is not in the log.'),
    );
  }

  #link({ uuid, parentUuid }: JsonObject, { source }: At): void {
    if (typeof parentUuid === 'string' && !this.#uuids.has(parentUuid) && !this.#awaited.has(parentUuid))
      this.#awaited.set(parentUuid, source);
    if (typeof uuid !== 'string') return;
    this.#uuids.add(uuid);
    this.#awaited.delete(uuid);
  }

  /** A record that names none is of the same session as the one before it. */
  #sessionOf({ sessionId }: { sessionId?: unknown }, log: SourceLog, at: At): Session {
    const id = stringOf(sessionId) ?? this.#latestSessions.get(log)?.id ?? `session in ${log.path}`;
    let session = this.#sessions.get(id);
    if (!session) {
      const thread = this.conversations.open(at, { producer: 'Claude Code', id });
      thread.describe({ agent: 'claude', mayBeIdle: true });
      this.#sessions.set(
        id,
        (session = { id, main: new Chain(thread), subagents: new Map(), chainByUuid: new Map() }),
      );
    }
    this.#latestSessions.set(log, session);
    session.main.thread.touch({ source: at.source });
    return session;
  }

  /** Undefined for a record that was read before, as from a copy of its file. */
  #chainOf(record: ChainRecord, log: SourceLog, at: At): Chain | undefined {
    const { uuid, isSidechain, cwd, version, gitBranch: branch } = record;
    const session = this.#sessionOf(record, log, at);
    if (uuid !== undefined && session.chainByUuid.has(uuid)) return undefined;
    const { thread: main } = session.main;
    if (main.about.cwd === undefined && cwd) {
      // Memory files and task outputs lie in folders of that name too, wherever the log was copied to.
      for (const name of `${cwd.replace(/[^A-Za-z0-9]/g, '-')}/`.match(PRIVATE_NAME) ?? [])
        this.conversations.hide(name);
      main.describe({ cwd });
    }
    if (main.about.version === undefined) main.describe({ version });
    const chain = isSidechain ? this.#subagentOf(record, session, at) : session.main;
    if (uuid !== undefined) session.chainByUuid.set(uuid, chain);
    if (branch !== chain.thread.about.branch) chain.thread.describe({ branch });
    chain.thread.touch(at);
    return chain;
  }

  /** Version 1 logs subagents inline, where only their parents tell them apart. */
  #subagentOf({ agentId, parentUuid }: ChainRecord, session: Session, at: At): Chain {
    const known =
      agentId === undefined ? session.chainByUuid.get(parentUuid ?? '') : session.subagents.get(agentId);
    if (known && known !== session.main) return known;
    const name = agentId ?? `inline-${session.subagents.size + 1}`;
    const thread = this.conversations.open(at, {
      producer: 'Claude Code',
      id: `${session.id}/${name}`,
      parentId: session.id,
    });
    thread.describe({
      cwd: session.main.thread.about.cwd,
      purpose: SIDE_REQUEST.exec(name)?.[1]!.replace('_', '-'),
    });
    const chain = new Chain(thread, 'subagent');
    session.subagents.set(name, chain);
    this.#subagents.push({ chain, names: [agentId, WORKFLOW_FOLDER.exec(at.source.path)?.[1]] });
    return chain;
  }

  /** A fork repeats responses. Their ids alone do not prove it, since a mock server gives each run the same ones. */
  #isCopy(record: RecordOf<'claude-code#assistant'>, chain: Chain): boolean {
    const { uuid, sessionId, timestamp, message } = record;
    if (message.id === undefined) return false;
    const first = this.#firstLines.get(message.id);
    if (!first) this.#firstLines.set(message.id, { chain, record: { uuid, sessionId, timestamp } });
    if (!first || first.chain === chain) return false;
    return (
      first.record.sessionId === sessionId ||
      first.record.uuid === uuid ||
      first.record.timestamp === timestamp
    );
  }

  #readStarts({ toolUseResult: details, message, uuid }: RecordOf<'claude-code#user'>, log: SourceLog): void {
    const callId = typeof message.content === 'string' ? undefined : message.content[0]?.tool_use_id;
    if (!isObject(details) || callId === undefined) return;
    const session = this.#latestSessions.get(log)!;
    const { thread } = session.chainByUuid.get(uuid ?? '') ?? session.main;
    const tool = thread.calls.toolOf(callId);
    if (tool === 'Workflow' && typeof details.runId === 'string') this.#callIds.set(details.runId, callId);
    if ((tool === 'Agent' || tool === 'Task') && typeof details.agentId === 'string')
      thread.calls.started(callId, `${session.id}/${details.agentId}`);
  }

  /** It describes a log, and is no record of one. */
  #readMeta(record: JsonObject, log: SourceLog, line: number): void {
    const agentId = agentIdOf(log.path);
    if (log.check(is.subagentMeta, record, line) && agentId && record.toolUseId)
      this.#callIds.set(agentId, record.toolUseId);
  }
}
