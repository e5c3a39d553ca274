import { hex } from '../random.ts';

type Random = () => number;
type Value = string | number | string[];

const SPANS_PER_EXPORT = 64;
const MOST_TURNS = 12;
const MODEL = 'planner-large-2';
const TOOLS = ['search_docs', 'read_ticket', 'run_query', 'post_comment'];
const WORDS = 'the order was placed twice and refund for customer needs a ticket with invoice total'.split(
  ' ',
);
const RESOURCE = {
  attributes: attributes({
    'service.name': 'support-agent',
    'service.version': '3.4.1',
    'telemetry.sdk.language': 'python',
    'telemetry.sdk.name': 'opentelemetry',
  }),
};

/**
 * Exactly `count` spans, in exports as a batching SDK writes them: agent runs in the GenAI conventions, with
 * their messages recorded, an HTTP request under each model call, and a few tools that fail.
 */
export function* otlpRecords(count: number, random: Random): Generator<object> {
  const agent = new Agent(random);
  const pending: object[] = [];
  for (let left = count; left > 0; left -= SPANS_PER_EXPORT) {
    const size = Math.min(left, SPANS_PER_EXPORT);
    while (pending.length < size) pending.push(...agent.run());
    const scopeSpans = [{ scope: { name: 'agent-kit', version: '0.9.2' }, spans: pending.splice(0, size) }];
    yield { resourceSpans: [{ resource: RESOURCE, scopeSpans }] };
  }
}

class Agent {
  #microseconds = Date.UTC(2026, 4, 5, 9) * 1000;
  #traceId = '';

  constructor(private readonly random: Random) {}

  /** The spans of one trace, in the order they end. */
  *run(): Generator<object> {
    this.#traceId = this.#hex(32);
    const root = this.#open();
    const question = this.#sentence(20);
    for (let turns = 1 + this.#below(MOST_TURNS); turns > 0; turns--) {
      yield* this.#modelCall(root.spanId, question);
      if (turns > 1) yield this.#toolCall(root.spanId);
    }
    yield this.#close(root, 'invoke_agent triage', {
      'gen_ai.operation.name': 'invoke_agent',
      'gen_ai.agent.name': 'triage',
      'gen_ai.conversation.id': this.#hex(24),
    });
  }

  *#modelCall(parentId: string, question: string): Generator<object> {
    const call = this.#open(parentId);
    yield this.#close(this.#open(call.spanId), 'POST', {
      'http.request.method': 'POST',
      'url.full': 'https://models.example/v1/responses',
      'server.address': 'models.example',
      'http.response.status_code': 200,
    });
    yield this.#close(call, `chat ${MODEL}`, {
      'gen_ai.operation.name': 'chat',
      'gen_ai.provider.name': 'example',
      'gen_ai.request.model': MODEL,
      'gen_ai.response.id': `resp_${this.#hex(24)}`,
      'gen_ai.response.finish_reasons': ['stop'],
      'gen_ai.usage.input_tokens': 400 + this.#below(9000),
      'gen_ai.usage.output_tokens': 10 + this.#below(600),
      'gen_ai.input.messages': messages('user', question),
      'gen_ai.output.messages': messages('assistant', this.#sentence(30)),
    });
  }

  #toolCall(parentId: string): object {
    const tool = TOOLS[this.#below(TOOLS.length)]!;
    const hasFailed = this.random() < 0.03;
    const span = this.#close(this.#open(parentId), `execute_tool ${tool}`, {
      'gen_ai.operation.name': 'execute_tool',
      'gen_ai.tool.name': tool,
      'gen_ai.tool.call.id': `call_${this.#hex(16)}`,
      'gen_ai.tool.call.arguments': JSON.stringify({ query: this.#sentence(4), limit: this.#below(50) }),
      ...(hasFailed ? { 'error.type': 'TimeoutError' } : { 'gen_ai.tool.call.result': this.#sentence(40) }),
    });
    return hasFailed ? { ...span, status: { code: 2, message: `${tool} did not answer within 30 s` } } : span;
  }

  #open(parentSpanId?: string): { spanId: string; parentSpanId?: string; startTimeUnixNano: string } {
    return { spanId: this.#hex(16), parentSpanId, startTimeUnixNano: this.#after(900) };
  }

  #close(opened: object, name: string, values: Record<string, Value>): object {
    return {
      traceId: this.#traceId,
      ...opened,
      name,
      kind: 1,
      endTimeUnixNano: this.#after(800_000),
      attributes: attributes(values),
      status: {},
    };
  }

  #after(mostMicroseconds: number): string {
    this.#microseconds += 1 + this.#below(mostMicroseconds);
    return `${this.#microseconds}${100 + this.#below(900)}`;
  }

  #sentence(mostWords: number): string {
    return Array.from({ length: 2 + this.#below(mostWords) }, () => WORDS[this.#below(WORDS.length)]).join(
      ' ',
    );
  }

  #hex(length: number): string {
    return hex(length, this.random);
  }

  #below(limit: number): number {
    return Math.floor(this.random() * limit);
  }
}

function messages(role: string, content: string): string {
  return JSON.stringify([{ role, parts: [{ type: 'text', content }] }]);
}

function attributes(values: Record<string, Value>): object[] {
  return Object.entries(values).map(([key, value]) => ({ key, value: anyValue(value) }));
}

function anyValue(value: Value): object {
  if (typeof value === 'string') return { stringValue: value };
  return typeof value === 'number'
    ? { intValue: String(value) }
    : { arrayValue: { values: value.map(anyValue) } };
}
