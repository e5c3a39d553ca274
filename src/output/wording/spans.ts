import { formatCount, plural } from '../../common/units.ts';
import type { Step } from '../../model/report.ts';

/** A span around calls counts them, which tells the agent's work from plumbing while both are folded. */
export function describeSpan({ name, model, usage, span = {} }: Step): string | undefined {
  const subject = model ?? span.agentName;
  const parts = [
    span.errorType,
    subject !== undefined && !name.includes(subject) && subject,
    usage &&
      usage.inputTokens + usage.outputTokens > 0 &&
      `${plural(usage.inputTokens, 'token')} in, ${formatCount(usage.outputTokens)} out`,
    span.modelCalls && plural(span.modelCalls, 'model call'),
    span.toolCalls && plural(span.toolCalls, 'tool call'),
    span.httpStatus && `HTTP ${span.httpStatus}`,
  ];
  return parts.filter(Boolean).join(', ') || undefined;
}
