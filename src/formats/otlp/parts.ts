/* Claude Code and Codex record how a call ended on a span inside it, or in an event. */
import { recognise } from '../../diagnose/diagnostics/index.ts';
import type { RunIntake } from '../../redact/intake.ts';
import type { Unread } from './call.ts';
import { exitCodeIn } from './result.ts';
import type { Outcome } from './span.ts';

/** Claude Code's class of an error, which it writes in place of the text unless it logs the details. */
const CATEGORY = /^[A-Z]\w{0,60}(?::\w{1,40})?$/;
const CODEX_REQUESTS = new Set(['codex.api_request', 'codex.sse_event', 'codex.websocket_request']);

export function partOf(
  span: Unread,
  intake: RunIntake,
): { of: 'tool' | 'model'; outcome: Outcome } | undefined {
  const { name, attributes, events, outcome } = span;
  if (name === 'claude_code.tool.blocked_on_user')
    return attributes.label('decision') === 'reject'
      ? { of: 'tool', outcome: { status: 'refused' } }
      : undefined;
  if (name === 'claude_code.tool.execution' || name === 'claude_code.llm_request') {
    const of = name === 'claude_code.llm_request' ? 'model' : 'tool';
    if (attributes.label('success') !== 'false' && !outcome.error) return { of, outcome };
    const message = attributes.label('error') ?? outcome.error?.message;
    const type = attributes.label('error_class') ?? outcome.error?.type ?? CATEGORY.exec(message ?? '')?.[0];
    const failure: Outcome = { status: 'failed', error: { type, message } };
    if (of === 'model') return { of, outcome: failure };
    const { errors, rest } = recognise(message ?? '');
    intake.withhold('output', rest);
    return { of, outcome: { ...failure, errors, exitCode: exitCodeIn(message) } };
  }

  if (attributes.unread.has('call_id') && attributes.label('aborted') === 'true')
    return { of: 'tool', outcome: { status: 'unfinished' } };
  const result = events.findLast((event) => event.name === 'codex.tool_result');
  if (result?.attributes.label('success') === 'false')
    return { of: 'tool', outcome: { status: 'failed', error: outcome.error ?? {}, errors: [] } };
  const request = events.findLast((event) => CODEX_REQUESTS.has(event.name));
  if (!request) return undefined;
  const status = request.attributes.count('http.response.status_code') ?? 0;
  const message = request.attributes.label('error.message') ?? (status >= 400 ? `HTTP ${status}` : undefined);
  return { of: 'model', outcome: message ? { status: 'failed', error: { message } } : outcome };
}
