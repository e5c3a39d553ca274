import type { Step } from '../../model/report.ts';
import { withoutEnvelope } from '../api-error.ts';
import { facts, marked, optionalFact } from '../facts.ts';
import { attach } from '../step-copies.ts';
import { blocksOf, textOf } from './blocks.ts';
import { openCall } from './calls.ts';
import { errorText } from './error-text.ts';
import type { AssistantRecord, TokenCounts } from './records.ts';
import type { Place, Session } from './session.ts';
import { extend, type Thread } from './thread.ts';

/** The model of a message that the program wrote itself. */
const SYNTHETIC = '<synthetic>';
const WARNINGS = new Map<unknown, string>([
  ['max_tokens', 'cut off at the token limit'],
  ['refusal', 'the model refused'],
]);

interface Response {
  step: Step;
  session: Session;
  thread: Thread;
  cachedTokens: number;
  hasCalls: boolean;
  /** The same message in another thread, as after a fork. */
  copy?: Response;
}

/** Joins the lines of each model response, and counts its tokens once, where it was first read. */
export class Responses {
  readonly #byMessageId = new Map<string, Response>();

  read(record: AssistantRecord, place: Place): void {
    const { thread, intake, source, time } = place;
    const { id, model, usage, content, stop_reason: stopReason } = record.message;
    if (record.isApiErrorMessage) return addApiFailure(record, place);
    if (model === SYNTHETIC)
      return thread.addToTurn([
        intake.content('Written by Claude Code', 'answer', textOf(content), 'markdown'),
      ]);

    thread.ensureTurn(source, time);
    const original = id === undefined ? undefined : this.#byMessageId.get(id);
    const response = original ? inThread(original, model, place) : startResponse(model, place);
    if (id !== undefined && !original) this.#byMessageId.set(id, response);
    if (usage) count(original ?? response, usage);

    const { step } = response;
    let hasText = false;
    for (const block of blocksOf(content)) {
      if (block.type === 'tool_use') {
        response.hasCalls = true;
        openCall(block, place);
      } else if (block.thinking) {
        attach(step, [intake.content('Thinking', 'thinking', block.thinking, 'markdown')]);
      } else if (block.text) {
        hasText = true;
        if (intake.keepsContent && step.summary === model)
          step.summary = /\S.*/.exec(block.text)?.[0] ?? model;
        attach(step, [intake.content('Answer', 'answer', block.text, 'markdown')]);
      }
    }
    step.warning ??= WARNINGS.get(stopReason);
    extend(step, time);
    // Older logs give no reason for a final text.
    const isFinal = stopReason === 'end_turn' || (hasText && stopReason !== 'tool_use');
    thread.stand(isFinal && !response.hasCalls ? 'answered' : 'waiting', time);
  }
}

function inThread(original: Response, model: string | undefined, place: Place): Response {
  if (original.thread === place.thread) return original;
  if (original.copy?.thread !== place.thread) {
    original.copy = startResponse(model, place);
    attach(original.copy.step, [
      facts('Copy', [marked('volatile', optionalFact('Tokens counted in', original.step.source?.path))]),
    ]);
  }
  return original.copy;
}

function startResponse(model: string | undefined, { session, thread, source, time }: Place): Response {
  if (model !== undefined) session.models.add(model);
  const step = thread.add({
    key: 'model',
    name: 'Model response',
    kind: 'step',
    type: 'model',
    status: 'ok',
    summary: model,
    // The request is not logged: it left when the model was last given something.
    start: thread.askedAt ?? time,
    source,
    evidence: [],
  });
  thread.askedAt = undefined;
  return { step, session, thread, cachedTokens: 0, hasCalls: false };
}

/** Each line repeats the counts, which in older logs grow from line to line. */
function count(response: Response, counts: TokenCounts): void {
  const { input_tokens: fresh = 0, output_tokens: outputTokens = 0 } = counts;
  const { cache_read_input_tokens: cached = 0, cache_creation_input_tokens: written = 0 } = counts;
  if (outputTokens <= (response.step.usage?.outputTokens ?? -1)) return;
  response.step.usage = { inputTokens: fresh + cached + written, outputTokens };
  response.session.cachedTokens += cached - response.cachedTokens;
  response.cachedTokens = cached;
}

function addApiFailure(record: AssistantRecord, { session, thread, source, time }: Place): void {
  thread.ensureTurn(source, time);
  const message = errorText(withoutEnvelope(textOf(record.message.content)), session);
  const code = record.apiErrorStatus === undefined ? undefined : `HTTP ${record.apiErrorStatus}`;
  thread.add({
    key: 'API error',
    name: 'API error',
    kind: 'step',
    status: 'failed',
    summary: code,
    message,
    start: time,
    source,
    evidence: [{ type: 'error', title: 'Error', code, message }],
  });
  thread.stand('failed', time);
}
