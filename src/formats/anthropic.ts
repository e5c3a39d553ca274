/* Anthropic's messages, which several producers log as they are. */
import { actionOf } from '../conversation/actions.ts';
import type { ThreadWriter } from '../conversation/index.ts';
import { numberOf, objectsIn, stringOf } from '../conversation/parts.ts';
import type { Action, At } from '../conversation/types.ts';
import { addUsage, usageBesideCache } from '../conversation/usage.ts';
import { isObject, type JsonObject } from '../input/json.ts';
import type { Usage } from '../model/report.ts';

export function blocksOf(content: unknown): JsonObject[] {
  if (typeof content === 'string') return [{ type: 'text', text: content }];
  return objectsIn(content);
}

/** The blocks of an assistant's message. A tool that runs at the provider has its result among them. */
export function readResponseBlocks(
  thread: ThreadWriter,
  at: At,
  content: unknown,
  actionFor: (tool: string, input: unknown) => Action = actionOf,
): void {
  for (const { type, id, name, input, text, thinking, ...result } of blocksOf(content)) {
    if (String(type).endsWith('tool_use')) {
      const tool = stringOf(name) ?? '';
      thread.call(at, { id: stringOf(id), tool, input, action: actionFor(tool, input) });
    } else if (String(type).endsWith('_tool_result')) {
      const details = isObject(result.content) ? result.content : {};
      const isError = result.is_error === true || String(details.type).endsWith('_error');
      const exitCode = numberOf(details.return_code);
      const status = isError || exitCode ? 'failed' : 'ok';
      thread.result(at, stringOf(result.tool_use_id), {
        status,
        exitCode,
        output: result.content,
        isHosted: true,
      });
    } else if (stringOf(thinking)) thread.say(at, 'thinking', thinking);
    else if (stringOf(text)) thread.say(at, 'answer', text);
  }
}

/** The top counts leave out the cache, and the requests of an advisor or a compaction. */
export function usageOfMessage(counts: unknown): Usage | undefined {
  if (!isObject(counts)) return undefined;
  const iterations = objectsIn(counts.iterations);
  return [counts, ...iterations.filter(({ type }) => type === 'advisor_message' || type === 'compaction')]
    .map((each) =>
      usageBesideCache(
        numberOf(each.input_tokens),
        numberOf(each.output_tokens),
        numberOf(each.cache_read_input_tokens),
        numberOf(each.cache_creation_input_tokens),
      ),
    )
    .reduce(addUsage);
}
