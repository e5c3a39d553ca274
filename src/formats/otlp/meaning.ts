/* The fixed list of attributes that a report shows, from each convention and from the agents that follow none. */
import type { Usage } from '../../model/report.ts';
import type { Attributes } from './attributes.ts';

export type Role = 'agent' | 'model' | 'tool' | 'other';

export interface Meaning {
  role: Role;
  tool?: string;
  operation?: string;
  /** The framework's own name for the operation, which a span processor may have added a convention's to. */
  ownOperation?: string;
  agent?: string;
  model?: string;
  provider?: string;
  finishReason?: string;
  responseId?: string;
  httpStatus?: number;
  /** As recorded, so the input may be without the cache. */
  usage?: Usage;
  /** Its counts prove that the input is without the cache. */
  leavesOutCache: boolean;
  cost?: number;
}

const ROLES = new Map<string, Role>([
  ['invoke_agent', 'agent'],
  ['invoke_workflow', 'agent'],
  ['AGENT', 'agent'],
  ['CHAIN', 'agent'],
  ['chat', 'model'],
  ['call_llm', 'model'],
  ['generate_content', 'model'],
  ['text_completion', 'model'],
  ['embeddings', 'model'],
  ['LLM', 'model'],
  ['EMBEDDING', 'model'],
  ['execute_tool', 'tool'],
  ['TOOL', 'tool'],
  // OpenLLMetry
  ['agent', 'agent'],
  ['workflow', 'agent'],
  ['completion', 'model'],
  ['embedding', 'model'],
  ['tool', 'tool'],
  // Vercel's AI SDK
  ['ai.generateText', 'agent'],
  ['ai.streamText', 'agent'],
  ['ai.generateObject', 'agent'],
  ['ai.streamObject', 'agent'],
  ['ai.generateText.doGenerate', 'model'],
  ['ai.streamText.doStream', 'model'],
  ['ai.generateObject.doGenerate', 'model'],
  ['ai.streamObject.doStream', 'model'],
  ['ai.embed.doEmbed', 'model'],
  ['ai.embedMany.doEmbed', 'model'],
  ['ai.toolCall', 'tool'],
]);

/** Claude Code's spans and Codex's, whose names say more than their attributes. */
const NAMED_ROLES = new Map<string, Role>([
  ['claude_code.interaction', 'agent'],
  ['claude_code.llm_request', 'model'],
  ['claude_code.tool', 'tool'],
  ['claude_code.tool.execution', 'other'],
  ['claude_code.tool.blocked_on_user', 'other'],
  ['session_task.turn', 'agent'],
  ['try_run_sampling_request', 'model'],
]);

/** Google's ADK adds this span after parallel calls, each of which has its own. */
const MERGED_TOOLS = '(merged tools)';

/** Conventions can meet in one span, so each field takes whichever is there. */
export function meaningOf(name: string, attributes: Attributes, hasFailed: boolean): Meaning {
  const operations = [
    attributes.label('gen_ai.operation.name'),
    attributes.label('openinference.span.kind'),
    attributes.label('ai.operationId', 'llm.request.type', 'traceloop.span.kind'),
  ];
  const operation = operations.find((each) => ROLES.has(each ?? '')) ?? operations[0] ?? operations[1];
  const namedRole = NAMED_ROLES.get(name);
  const model =
    attributes.label(
      'gen_ai.response.model',
      'gen_ai.request.model',
      'llm.model_name',
      'embedding.model_name',
      'ai.model.id',
    ) ??
    (namedRole && attributes.label('model'));
  const { usage, leavesOutCache } = tokensOf(attributes, name === 'claude_code.llm_request');
  const has = (key: string): boolean => attributes.unread.has(key);
  // Older instrumentation names no operation, and a call that failed has no usage.
  const isModelCall = model !== undefined && (usage !== undefined || hasFailed);
  const isCodexCall = has('tool_name') && has('call_id') && has('aborted');
  const isToolCall = has('gen_ai.tool.name') || isCodexCall;
  const unnamedRole = isToolCall ? 'tool' : isModelCall ? 'model' : 'other';
  const role = namedRole ?? (operation === undefined ? unnamedRole : (ROLES.get(operation) ?? 'other'));
  const tool =
    role === 'tool'
      ? attributes.label(
          'gen_ai.tool.name',
          'tool.name',
          'ai.toolCall.name',
          'traceloop.entity.name',
          'tool_name',
        )
      : undefined;
  const cost = Number(attributes.label('gen_ai.usage.cost', 'llm.cost.total', 'operation.cost'));
  return {
    role: tool === MERGED_TOOLS ? 'other' : role,
    tool,
    operation,
    ownOperation: operations[2],
    agent: attributes.label('gen_ai.agent.name', 'agent.name', 'ai.telemetry.functionId'),
    model,
    provider: attributes.label('gen_ai.provider.name', 'gen_ai.system', 'llm.provider', 'llm.system'),
    finishReason:
      attributes.label(
        'gen_ai.response.finish_reasons',
        'gen_ai.response.finish_reason',
        'gen_ai.response.stop_reason',
        'llm.response.finish_reason',
        'llm.response.stop_reason',
        'llm.finish_reason',
        'ai.response.finishReason',
        'ai.finishReason',
      ) ??
      (namedRole && attributes.label('stop_reason')),
    responseId: attributes.label('gen_ai.response.id', 'ai.response.id'),
    httpStatus:
      attributes.count('http.response.status_code', 'http.status_code') ??
      (namedRole && attributes.count('status_code')),
    usage,
    leavesOutCache,
    cost: Number.isFinite(cost) && cost >= 0 ? cost : undefined,
  };
}

function tokensOf(attributes: Attributes, isClaudeCode: boolean): Pick<Meaning, 'usage' | 'leavesOutCache'> {
  // Claude Code's names are too plain to trust on any other span.
  const own = (key: string): string[] => (isClaudeCode ? [key] : []);
  const input = attributes.count(
    ...own('input_tokens'),
    'gen_ai.usage.input_tokens',
    'gen_ai.usage.prompt_tokens',
    'llm.token_count.prompt',
    'ai.usage.inputTokens',
    'ai.usage.promptTokens',
    'ai.usage.tokens',
    'codex.turn.token_usage.input_tokens',
  );
  const output = attributes.count(
    ...own('output_tokens'),
    'gen_ai.usage.output_tokens',
    'gen_ai.usage.completion_tokens',
    'llm.token_count.completion',
    'ai.usage.outputTokens',
    'ai.usage.completionTokens',
    'codex.turn.token_usage.output_tokens',
  );
  if (input === undefined && output === undefined) return { leavesOutCache: false };
  const read = attributes.count(
    ...own('cache_read_tokens'),
    'gen_ai.usage.cache_read.input_tokens',
    'gen_ai.usage.cache_read_input_tokens',
    'gen_ai.usage.details.cache_read_tokens',
    'llm.token_count.prompt_details.cache_read',
    'ai.usage.inputTokenDetails.cacheReadTokens',
    'ai.usage.cachedInputTokens',
    'codex.turn.token_usage.cached_input_tokens',
  );
  const written = attributes.count(
    ...own('cache_creation_tokens'),
    'gen_ai.usage.cache_creation.input_tokens',
    'gen_ai.usage.cache_creation_input_tokens',
    'gen_ai.usage.cache_write.input_tokens',
    'gen_ai.usage.cache_write_input_tokens',
    'gen_ai.usage.details.cache_write_tokens',
    'llm.token_count.prompt_details.cache_write',
    'ai.usage.inputTokenDetails.cacheWriteTokens',
  );
  const total = attributes.count(
    'gen_ai.usage.total_tokens',
    'llm.usage.total_tokens',
    'llm.token_count.total',
  );
  const usage: Usage = { inputTokens: input ?? 0, outputTokens: output ?? 0 };
  if (read) usage.cacheReadTokens = read;
  if (written) usage.cacheWriteTokens = written;
  const cached = (read ?? 0) + (written ?? 0);
  const isBesideInput =
    cached > usage.inputTokens || total === usage.inputTokens + usage.outputTokens + cached;
  return { usage, leavesOutCache: cached > 0 && (isClaudeCode || isBesideInput) };
}
