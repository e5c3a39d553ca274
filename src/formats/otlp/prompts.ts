import { isObject, parseJson } from '../../input/json.ts';
import { looksLikeJson } from './content.ts';

/** What these say is no prompt. A tool's error is sent back to the model, and must stay readable in the report. */
const REPLY = /^(?:assistant|model|ai|tool|function|tool_result|tool_call_response)$/;
const TEXT_FIELD = /(?:^|[._])(?:content|text|input|prompt|query|question|instruction)$/;

/** Adds the user's and the system's words from text, messages in any convention, or either as JSON text. */
export function collectPrompts(value: unknown, prompts: Set<string>): void {
  const parsed = typeof value === 'string' && looksLikeJson(value) ? parseJson(value) : undefined;
  const pending = [parsed ?? value];
  while (pending.length > 0) {
    const next = pending.pop();
    if (typeof next === 'string') {
      prompts.add(next);
      // An attribute cannot nest, so a message's parts are often JSON text of their own.
      if (next !== value && looksLikeJson(next)) pending.push(parseJson(next));
    } else if (Array.isArray(next)) for (const item of next) pending.push(item);
    else if (isObject(next) && !isReply(next.role) && !isReply(next.type)) {
      for (const [field, item] of Object.entries(next))
        if (typeof item === 'object' || TEXT_FIELD.test(field)) pending.push(item);
    }
  }
}

/** Adds every text of a call's arguments, which its error and those of the spans around it may quote. */
export function collectArguments(value: unknown, prompts: Set<string>): void {
  const pending = [(typeof value === 'string' && looksLikeJson(value) && parseJson(value)) || value];
  while (pending.length > 0) {
    const next = pending.pop();
    if (typeof next === 'string') prompts.add(next);
    else if (Array.isArray(next) || isObject(next))
      for (const item of Object.values(next)) pending.push(item);
  }
}

function isReply(role: unknown): boolean {
  return typeof role === 'string' && REPLY.test(role);
}
