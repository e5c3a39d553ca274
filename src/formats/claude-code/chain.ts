import type { ThreadWriter } from '../../conversation/index.ts';
import { numberOf, stringOf, textOf } from '../../conversation/parts.ts';
import { stopOf } from '../../conversation/stops.ts';
import type { At, Stop } from '../../conversation/types.ts';
import { isObject, type JsonObject } from '../../input/json.ts';
import type { RecordOf } from '../../input/validation.ts';
import { blocksOf, readResponseBlocks, usageOfMessage } from '../anthropic.ts';
import { claudeAction, readTaskNotification, readToolResult, tagIn } from './tools.ts';

const MAY_OPEN_TURN = /^(?:<(?:command-(?:name|message)|task-notification|bash-input)>|\/compact(?:\s|$))/;
const LOCAL_OUTPUT = /^<local-command-(?:stdout|stderr|caveat)>/;
/** Of a command typed after `!`, which the model may go on to comment on. */
const SHELL_OUTPUT = /^<bash-(?:stdout|stderr)>/;
/** Context that the program or an editor puts beside what was typed. */
const ADDED_CONTEXT = /^<(?:system-reminder|ide_\w+)>/;
const REMARKS = new Set([
  undefined,
  'turn_duration',
  'stop_hook_summary',
  'local_command',
  'away_summary',
  'informational',
]);
/** From 2.1.100 on. Earlier versions can write a response before they know why it ends. */
const WRITES_STOP_REASONS = /^(?:2\.1\.\d{3}|2\.(?:[2-9]|\d\d)|[3-9]\.)/;

/** The records of the main conversation, or of one subagent's. */
export class Chain {
  /** A slash command or a notice. It starts a turn only if the model responds to it. */
  #opening?: { at: At; content: unknown; expands: boolean };
  /** How many turns lead up to each record, which falls again when the user rewinds. */
  readonly #depths = new Map<string, number>();
  #depth = 0;
  #response?: { id?: string; hasReason: boolean };
  /** Undefined until a response is over. */
  #allHadReasons?: boolean;

  constructor(
    readonly thread: ThreadWriter,
    private readonly role: 'main' | 'subagent' = 'main',
  ) {}

  /** Most `user` records are not the user's. */
  readUser(record: RecordOf<'claude-code#user'>, at: At): void {
    const { thread } = this;
    const blocks = blocksOf(record.message.content);
    const results = blocks.filter(({ type }) => type === 'tool_result');
    for (const result of results) readToolResult(thread, at, result, record);
    const text = textOf(blocks);
    if (text.startsWith('<task-notification>')) readTaskNotification(thread, at, text);

    if (text.startsWith('[Request interrupted by user')) this.#open().endTurn(at, { how: 'interrupted' });
    else if (record.isCompactSummary) thread.summarise(at, text);
    else if (results.length > 0 || SHELL_OUTPUT.test(text)) thread.withhold('output', text);
    else if (LOCAL_OUTPUT.test(text)) {
      thread.withhold('output', text);
      if (!record.isMeta) this.#opening = undefined;
    } else if (record.isMeta) {
      thread.withhold('prompt', text);
      // A command that was expanded into a prompt awaits an answer like any other.
      if (this.#opening?.expands) this.#open();
    } else this.#readPrompt(blocks, text, record.parentUuid, at);
    if (record.toolEndsTurn && !results.some((result) => result.is_error))
      thread.endTurn(at, { how: 'answered' });
    this.#place(record);
  }

  readAssistant(record: RecordOf<'claude-code#assistant'>, at: At, isCopy: boolean): void {
    const { id, model, usage, content } = record.message;
    if (record.isApiErrorMessage)
      this.#open().endTurn(at, { how: 'error', message: textOf(content), httpStatus: record.apiErrorStatus });
    // The program wrote it, and no model.
    else if (model === '<synthetic>') this.thread.withhold('answer', content);
    else {
      this.#open().respond(at, {
        id,
        model,
        usage: usageOfMessage(usage),
        isCopy,
        stop: this.#stopOf(record),
      });
      readResponseBlocks(this.thread, at, content, (tool, input) => claudeAction(tool, input, record.cwd));
    }
    this.#place(record);
  }

  /** False for a subtype that is not known. */
  readSystem(record: RecordOf<'claude-code#system'>, at: At): boolean {
    const { subtype, error, retryAttempt: attempt, compactMetadata: sizes = {} } = record;
    this.#place(record);
    if (subtype === 'compact_boundary' || subtype === 'microcompact_boundary') {
      const { preTokens: before, postTokens: after, durationMs: duration } = sizes;
      if (subtype === 'compact_boundary')
        this.thread.notice(at, { what: 'compaction', before, after, duration });
    } else if (subtype === 'api_error')
      this.#open().notice(at, {
        what: 'retry',
        attempt,
        httpStatus: isObject(error) ? numberOf(error.status) : undefined,
      });
    else return REMARKS.has(subtype);
    return true;
  }

  readAttachment(record: RecordOf<'claude-code#attachment'>, at: At): void {
    const { thread } = this;
    const { type, files, path, content, snippet, prompt } = record.attachment as JsonObject;
    if (type === 'instructions' && Array.isArray(files)) this.#load(files.filter(isObject), 'start', at);
    else if (type === 'nested_memory') this.#load([{ path, ...(isObject(content) && content) }], 'later', at);
    else if (type === 'max_turns_reached') this.#open().endTurn(at, { how: 'limit', limit: 'turns' });
    else if (type !== 'queued_command') thread.withhold('other', content ?? snippet);
    else if (textOf(prompt).startsWith('<task-notification>'))
      readTaskNotification(thread, at, textOf(prompt));
    else if (MAY_OPEN_TURN.test(textOf(prompt))) thread.withhold('prompt', prompt);
    else thread.prompt(at, prompt, 'queued');
    this.#place(record);
  }

  #readPrompt(blocks: JsonObject[], text: string, parentUuid: string | null | undefined, at: At): void {
    const { thread } = this;
    if (this.role === 'subagent') {
      // Some versions send these at every start, also under the id of a session that is then never used.
      if (text === 'Warmup') thread.describe({ purpose: 'warm-up' });
      return thread.prompt(at, blocks);
    }
    const typed = blocks.filter((block) => !ADDED_CONTEXT.test(stringOf(block.text) ?? ''));
    if (typed.length < blocks.length) thread.withhold('other', text);
    if (MAY_OPEN_TURN.test(text) || typed.length === 0) {
      const [name, words = ''] = [tagIn(text, 'command-name'), tagIn(text, 'command-args')];
      thread.withhold('prompt', words);
      const content = name === undefined ? blocks : `${name} ${words}`.trim();
      this.#opening = { at, content, expands: text.startsWith('<command-message>') };
      return;
    }
    const depth = parentUuid === null ? 0 : (this.#depths.get(parentUuid ?? '') ?? this.#depth);
    if (depth < this.#depth) thread.notice(at, { what: 'rollback', turns: this.#depth - depth });
    this.#depth = depth;
    this.#opening = { at, content: typed, expands: false };
    this.#open();
  }

  /** Begins the turn that waits for a response, if one does. */
  #open(): ThreadWriter {
    if (this.#opening) {
      this.thread.prompt(this.#opening.at, this.#opening.content);
      this.#depth++;
    }
    this.#opening = undefined;
    return this.thread;
  }

  /** What comes between a rewind and its prompt has the depth of where it branches off. */
  #place({ uuid, parentUuid, type }: RecordOf<'claude-code#chain'> & { type?: unknown }): void {
    const isAside = type === 'attachment' || type === 'system';
    const depth = (isAside ? this.#depths.get(parentUuid ?? '') : undefined) ?? this.#depth;
    if (uuid !== undefined && this.role === 'main') this.#depths.set(uuid, depth);
  }

  /** A last line with no reason was cut off, but only in a log that gives reasons. */
  #stopOf({
    message: { id, stop_reason: reason },
    version,
  }: RecordOf<'claude-code#assistant'>): Stop | undefined {
    const earlier = this.#response;
    if (earlier && earlier.id !== id)
      this.#allHadReasons = earlier.hasReason && this.#allHadReasons !== false;
    this.#response = { id, hasReason: typeof reason === 'string' };
    const givesReasons =
      this.role === 'main' &&
      (version === undefined
        ? this.#allHadReasons
        : this.#allHadReasons !== false && WRITES_STOP_REASONS.test(version));
    return reason === null && givesReasons ? 'partial' : stopOf(reason);
  }

  #load(entries: JsonObject[], when: 'start' | 'later', at: At): void {
    const files = entries.flatMap(({ path, type, content }) =>
      typeof path === 'string'
        ? { path, text: typeof content === 'string' ? content : undefined, isPersonal: type === 'User' }
        : [],
    );
    if (files.length > 0) this.thread.loadInstructions(at, { when, files });
  }
}
