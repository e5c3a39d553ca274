/* The fixed list of attributes that a report shows, from GenAI, OpenInference, OpenLLMetry and the AI SDK. */
import { remembered } from '../../common/remembered.ts';
import type { Usage } from '../../model/report.ts';
import type { Attributes } from './attributes.ts';

export type Role = 'agent' | 'model' | 'tool' | 'other';

export interface Meaning {
  role: Role;
  tool?: string;
  labels: Labels;
  usage?: Usage;
  cachedTokens?: number;
}

/** Many spans have the same, and then share one object. */
export interface Labels {
  operation?: string;
  agent?: string;
  model?: string;
  provider?: string;
  finishReason?: string;
  httpStatus?: string;
  /** The framework's own name for the operation, which a span processor may have added a convention's to. */
  ownOperation?: string;
}

const labelsOf = remembered(
  (
    operation?: string,
    agent?: string,
    model?: string,
    provider?: string,
    finishReason?: string,
    httpStatus?: number,
    ownOperation?: string,
  ): Labels => ({
    operation,
    agent,
    model,
    provider,
    finishReason,
    httpStatus: httpStatus?.toString(),
    ownOperation,
  }),
);

const ROLES = new Map<string, Role>([
  ['invoke_agent', 'agent'],
  ['create_agent', 'agent'],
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

/** Google's ADK adds this span after parallel calls, each of which has its own. */
const MERGED_TOOLS = '(merged tools)';

/** Conventions can meet in one span, so each field takes whichever is there. */
export function meaningOf(attributes: Attributes, hasFailed: boolean): Meaning {
  const operations = [
    attributes.label('gen_ai.operation.name'),
    attributes.label('openinference.span.kind'),
    attributes.label('ai.operationId', 'llm.request.type', 'traceloop.span.kind'),
  ];
  const operation = operations.find((name) => ROLES.has(name ?? '')) ?? operations[0] ?? operations[1];
  const model = attributes.label(
    'gen_ai.response.model',
    'gen_ai.request.model',
    'llm.model_name',
    'embedding.model_name',
    'ai.model.id',
  );
  const usage = usageOf(attributes);
  // Older instrumentation names no operation, and a call that failed has no usage.
  const isModelCall = operation === undefined && model !== undefined && (usage !== undefined || hasFailed);
  const isToolCall = operation === undefined && attributes.unread.has('gen_ai.tool.name');
  const role = isToolCall ? 'tool' : isModelCall ? 'model' : (ROLES.get(operation ?? '') ?? 'other');
  const tool =
    role === 'tool'
      ? attributes.label('gen_ai.tool.name', 'tool.name', 'ai.toolCall.name', 'traceloop.entity.name')
      : undefined;
  return {
    role: tool === MERGED_TOOLS ? 'other' : role,
    tool,
    labels: labelsOf(
      operation,
      attributes.label('gen_ai.agent.name', 'agent.name', 'ai.telemetry.functionId'),
      model,
      attributes.label('gen_ai.provider.name', 'gen_ai.system', 'llm.provider', 'llm.system'),
      attributes.label(
        'gen_ai.response.finish_reasons',
        'llm.finish_reason',
        'ai.response.finishReason',
        'ai.finishReason',
      ),
      attributes.count('http.response.status_code', 'http.status_code'),
      operations[2],
    ),
    usage,
    cachedTokens: attributes.count(
      'gen_ai.usage.cache_read.input_tokens',
      'gen_ai.usage.cache_read_input_tokens',
      'llm.token_count.prompt_details.cache_read',
      'ai.usage.cachedInputTokens',
    ),
  };
}

function usageOf(attributes: Attributes): Usage | undefined {
  const input = attributes.count(
    'gen_ai.usage.input_tokens',
    'gen_ai.usage.prompt_tokens',
    'llm.token_count.prompt',
    'ai.usage.tokens',
  );
  const output = attributes.count(
    'gen_ai.usage.output_tokens',
    'gen_ai.usage.completion_tokens',
    'llm.token_count.completion',
  );
  if (input === undefined && output === undefined) return undefined;
  return { inputTokens: input ?? 0, outputTokens: output ?? 0 };
}
