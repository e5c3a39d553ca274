import { formatCount } from '../../src/common/units.ts';
import { measureSideBySide } from './measure.ts';
import { seededRandom } from './random.ts';
import { printFigure } from './table.ts';
import { BIN, scratchPath, writeRecords } from './workspace.ts';

const STEPS = 10_000;
const CHAIN = 5000;
const LIMIT_SECONDS = 3;

interface Call {
  tool: string;
  isFailed?: boolean;
}

export function benchDiff(): void {
  const random = seededRandom(1);
  const calls = (count: number, prefix: string): Call[] =>
    Array.from({ length: count }, () => ({ tool: `${prefix}_${Math.floor(random() * 30)}` }));
  const good = calls(STEPS, 'tool');
  const retried = good.flatMap((call, index) =>
    index % 100 === 7 ? [{ ...call, isFailed: true }, call] : call,
  );
  const chain = good.slice(0, CHAIN);
  const long = `two ${formatCount(STEPS)}-step runs`;

  measure(`${long}, 100 retries and a failure apart`, good, failingLast(retried));
  measure(`${long}, the same tools in another order`, good, calls(STEPS, 'tool'));
  measure(`${long} with nothing in common`, good, calls(STEPS, 'other'));
  measure(`two chains ${formatCount(CHAIN)} deep`, chain, failingLast(chain), true);
}

function failingLast(calls: Call[]): Call[] {
  return calls.with(-1, { ...calls.at(-1)!, isFailed: true });
}

function measure(work: string, good: Call[], bad: Call[], isChain = false): void {
  const paths = [good, bad].map((calls, night) =>
    writeRecords(`night-${night}.jsonl`, spans(calls, night, isChain)),
  );
  const [measured] = measureSideBySide([BIN, 'diff', ...paths, '-o', scratchPath('diff.html')]);
  printFigure(`diff of ${work}: time`, measured!.seconds, 's', LIMIT_SECONDS);
}

/** An OTLP trace of one agent and its calls. Each night has its own ids and times. */
function* spans(calls: Call[], night: number, isChain: boolean): Generator<object> {
  const id = (index: number): string => `a${night}${index.toString(16).padStart(14, '0')}`;
  const time = (tick: number): string => `${1_780_000_000_000 + night * 86_400_000 + tick}000000`;
  for (const [index, call] of [undefined, ...calls].entries()) {
    const operation = call ? 'execute_tool' : 'invoke_agent';
    const span = {
      traceId: id(0).repeat(2),
      spanId: id(index),
      parentSpanId: call && id(isChain ? index - 1 : 0),
      name: `${operation} ${call?.tool ?? 'nightly'}`,
      startTimeUnixNano: time(index),
      endTimeUnixNano: time(isChain || !call ? 3 * STEPS - index : index + 1),
      status: call?.isFailed ? { code: 2, message: 'The service did not answer.' } : {},
      attributes: [{ key: 'gen_ai.operation.name', value: { stringValue: operation } }],
    };
    yield { resourceSpans: [{ scopeSpans: [{ spans: [span] }] }] };
  }
}
