/* Which attributes and events are known to hold the conversation. */
import { append } from '../../common/collections.ts';
import type { ContentKind } from '../../model/evidence.ts';
import type { Entries } from './attributes.ts';
import type { Role } from './meaning.ts';
import { looksLikeJson } from './messages.ts';

export interface Slot {
  title: string;
  kind: ContentKind;
}

const INPUT: Slot = { title: 'Input', kind: 'input' };
const OUTPUT: Slot = { title: 'Output', kind: 'output' };
const PROMPT: Slot = { title: 'Input', kind: 'prompt' };
const ANSWER: Slot = { title: 'Output', kind: 'answer' };
const INPUT_MESSAGES: Slot = { title: 'Input messages', kind: 'prompt' };
const OUTPUT_MESSAGES: Slot = { title: 'Output messages', kind: 'answer' };
const MESSAGES: Slot = { title: 'Messages', kind: 'prompt' };
const SYSTEM: Slot = { title: 'System instructions', kind: 'prompt' };

const ATTRIBUTES = new Map<string, Slot>([
  ['gen_ai.system_instructions', SYSTEM],
  ['gen_ai.input.messages', INPUT_MESSAGES],
  ['gen_ai.prompt', INPUT_MESSAGES],
  ['llm.input_messages', INPUT_MESSAGES],
  ['ai.prompt.messages', INPUT_MESSAGES],
  ['ai.prompt', PROMPT],
  ['pydantic_ai.all_messages', MESSAGES],
  ['all_messages_events', MESSAGES],
  ['gen_ai.output.messages', OUTPUT_MESSAGES],
  ['gen_ai.completion', OUTPUT_MESSAGES],
  ['llm.output_messages', OUTPUT_MESSAGES],
  ['ai.response.text', ANSWER],
  ['ai.response.object', ANSWER],
  ['final_result', ANSWER],
  ['user_prompt', PROMPT],
  ['gen_ai.retrieval.query.text', { title: 'Query', kind: 'input' }],
  ['gcp.vertex.agent.llm_request', { title: 'Model request', kind: 'prompt' }],
  ['gcp.vertex.agent.llm_response', { title: 'Model response', kind: 'answer' }],
  ['llm.prompt_template.template', { title: 'Prompt template', kind: 'prompt' }],
  ['llm.prompt_template.variables', { title: 'Template variables', kind: 'prompt' }],
  ['llm.invocation_parameters', { title: 'Model parameters', kind: 'input' }],
  ['retrieval.documents', { title: 'Retrieved documents', kind: 'output' }],
  ['db.query.text', { title: 'Query', kind: 'input' }],
]);

export const TASK: Slot = { title: 'Task', kind: 'prompt' };

export const EXPLANATION: Slot = { title: 'Reasons for the evaluation', kind: 'output' };

export const EVENT_SLOTS: ReadonlyMap<string, Slot> = new Map([
  ['gen_ai.system.message', SYSTEM],
  ['gen_ai.user.message', { title: 'User message', kind: 'prompt' }],
  ['gen_ai.assistant.message', { title: 'Assistant message', kind: 'answer' }],
  ['gen_ai.tool.message', { title: 'Tool message', kind: 'output' }],
  ['gen_ai.choice', OUTPUT_MESSAGES],
]);

/** As in `llm.input_messages.0.message.role`: the list, an index and a field. */
const LIST_FIELD = /^([a-z_.]{1,40})\.(\d{1,9})\.(?:message\.|document\.)?(.+)$/;

type Entry = [string, unknown];

/** Parts the content from the other attributes, and puts flattened lists back together. */
export function splitContent(entries: Entries, role: Role): { content: [Slot, unknown][]; rest: Entry[] } {
  const content: [Slot, unknown][] = [];
  const lists = new Map<Slot, Map<number, Entry[]>>();
  const rest: Entry[] = [];
  for (const [key, value] of entries) {
    const [, list, index, field] = LIST_FIELD.exec(key) ?? [];
    const slot = slotOf(list ?? key, role);
    if (!slot) rest.push([key, value]);
    else if (field === undefined) content.push([slot, value]);
    else {
      const items = lists.get(slot) ?? new Map<number, Entry[]>();
      append(items, Number(index), [field, value]);
      lists.set(slot, items);
    }
  }
  for (const [slot, items] of lists)
    content.push([
      slot,
      [...items].sort(([a], [b]) => a - b).map(([, fields]) => Object.fromEntries(fields)),
    ]);
  return { content: content.sort(([a], [b]) => Number(isResult(a)) - Number(isResult(b))), rest };
}

export function syntaxOf({ kind }: Slot, value: unknown): string | undefined {
  if (typeof value === 'string' && looksLikeJson(value)) return 'json';
  return kind === 'prompt' || kind === 'answer' ? 'markdown' : undefined;
}

function slotOf(key: string, role: Role): Slot | undefined {
  const isConversation = role === 'agent' || role === 'model';
  if (key === 'input.value' || key === 'traceloop.entity.input') return isConversation ? PROMPT : INPUT;
  if (key === 'output.value' || key === 'gen_ai.output' || key === 'traceloop.entity.output')
    return isConversation ? ANSWER : OUTPUT;
  return ATTRIBUTES.get(key);
}

function isResult({ kind }: Slot): boolean {
  return kind === 'answer' || kind === 'output';
}
