import { objectsIn } from '../../conversation/parts.ts';
import { isObject, parseJson, type JsonObject } from '../../input/json.ts';
import type { SourceLog } from '../../input/source-log.ts';
import type { WithheldTexts } from '../../model/draft.ts';
import type { Evidence } from '../../model/evidence.ts';
import type { Location } from '../../model/report.ts';
import { facts, optionalFact, present } from '../facts.ts';
import { NONE } from '../shared.ts';
import { readFailure } from './failure.ts';
import { readOutput, type Output } from './output.ts';
import type { Picker } from './picker.ts';
import { asNumber, asObject } from './values.ts';

const METHOD_NOT_FOUND = -32601;

export interface ToolCall {
  /** Absent when the log holds only the server's side. */
  tool?: string;
  provider?: string;
  sessionHash?: string;
  /** Absent until the response arrives. */
  output?: Output;
  evidence: Evidence[];
  withheld: WithheldTexts[];
  source: Location;
}

/** The tool calls in one file of JSON-RPC lines. */
export class McpLog {
  readonly calls: ToolCall[] = [];
  server: { name?: string; version?: string } = {};
  client?: string;
  /** By request id; null for a request that is no tool call. */
  readonly #unanswered = new Map<unknown, ToolCall | null>();
  #hasRequests = false;

  constructor(
    readonly log: SourceLog,
    private readonly pick: Picker,
  ) {}

  push(message: JsonObject, line: number): void {
    if (message.method === undefined) return this.#respond(message, line);
    const params = asObject(message.params);
    if (message.method === 'initialize') this.client = this.pick.text(asObject(params.clientInfo).name);
    const call = message.method === 'tools/call' ? this.#readCall(params, line) : null;
    if (call) this.calls.push(call);
    if (call || message.method === 'initialize') this.#hasRequests = true;
    if (message.id !== undefined) this.#unanswered.set(message.id, call);
  }

  #readCall(params: JsonObject, line: number): ToolCall {
    const { pick } = this;
    const given = asObject(params.arguments);
    pick.withholdPrivateTexts(given);
    const provider = pick.text(given.provider ?? given.vendor);
    const sessionHash = pick.identity(given.sessionId);
    const shown = facts('Arguments', [
      optionalFact('Provider', provider),
      optionalFact('Model', pick.text(given.model)),
      optionalFact('Origin', pick.origin(given.url), 'url'),
      optionalFact('Session', sessionHash),
      optionalFact('Snapshot id', pick.text(given.snapshotId)),
      optionalFact('Selected ref', pick.text(given.ref)),
      optionalFact('Timeout in seconds', asNumber(given.timeout)),
    ]);
    return {
      tool: pick.text(params.name),
      provider,
      sessionHash,
      evidence: present([
        shown.facts.length > 0 ? shown : undefined,
        pick.content('Input', 'input', params.arguments),
      ]),
      withheld: pick.takeWithheld(),
      source: this.log.at(line),
    };
  }

  /** With only the server's side, an error does not say what it answers. Clients also probe for other methods. */
  #mayFailCall({ id, error }: JsonObject): boolean {
    return (
      !this.#hasRequests &&
      id !== undefined &&
      id !== null &&
      isObject(error) &&
      error.code !== METHOD_NOT_FOUND
    );
  }

  #respond(message: JsonObject, line: number): void {
    const { pick, log } = this;
    const result = asObject(message.result);
    let call = this.#unanswered.get(message.id);
    this.#unanswered.delete(message.id);
    if (isObject(result.serverInfo))
      this.server = {
        name: pick.text(result.serverInfo.name),
        version: pick.text(result.serverInfo.version),
      };
    if (call === undefined && (result.content ?? result.structuredContent ?? this.#mayFailCall(message))) {
      call = { evidence: NONE, withheld: NONE, source: log.at(line) };
      this.calls.push(call);
    }
    if (!call) return;

    // The payload comes twice; older servers send only the text.
    const text = objectsIn(result.content)
      .flatMap((part) => (typeof part.text === 'string' ? part.text : []))
      .join('\n');
    const payload = result.structuredContent ?? parseJson(text);
    const output = readOutput(asObject(payload), log, line, pick);
    if (isObject(message.error)) {
      const error = {
        errorCode: `JSON-RPC error ${asNumber(message.error.code) ?? 'with no code'}`,
        message: message.error.message,
      };
      call.output = { ...output, isFailed: true, failure: readFailure(error, log, pick) };
    } else if (result.isError === true) {
      const failure = output.failure ?? readFailure(isObject(payload) ? payload : text, log, pick);
      call.output = { ...output, status: output.status ?? 'error', isFailed: true, failure };
    } else {
      const returned = pick.content('Output', 'output', payload ?? text)!;
      const shown = output.evidence.filter(({ type }) => type === 'facts');
      call.output = { ...output, evidence: [...shown, returned] };
    }
    call.withheld = call.withheld.concat(pick.takeWithheld());
  }
}
