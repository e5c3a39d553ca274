import type { ThreadWriter } from '../../conversation/index.ts';
import { stringOf } from '../../conversation/parts.ts';
import { stopOf } from '../../conversation/stops.ts';
import type { At, Grade } from '../../conversation/types.ts';
import { usageOf } from '../../conversation/usage.ts';
import type { RecordOf } from '../../input/validation.ts';
import type { Usage } from '../../model/report.ts';

export type Row = RecordOf<'promptfoo#row'>;

const BY_ASSERTION = 1;
const BY_ERROR = 2;
/** From here on, an error quotes a request, a response or a stack. A provider's own error body may stay. */
const QUOTE = /\n|[{[](?=\s*[{"])(?!\s*"(?:error|type)")/;
const HTTP_STATUS = /\b(?:status|error:?) ([45]\d\d)\b/i;

export function readRow(thread: ThreadWriter, row: Row, at: At): void {
  const { prompt, response = {}, gradingResult: grading, failureReason: reason, testCase } = row;
  const { output } = response;
  const usage = usageIn(response.tokenUsage);
  const graders = usageIn(row.tokenUsage?.assertions) ?? usageIn(grading?.tokensUsed);
  // Older versions give no reason, and set `error` for a failed assertion too. An empty answer is a failure.
  const hasNoResponse = !row.response || !!response.error;
  const isError =
    reason === BY_ERROR || (!row.success && reason !== BY_ASSERTION && !grading && hasNoResponse);
  thread.describe({
    model: row.provider?.id,
    cost: row.cost || undefined,
    duration: row.latencyMs,
    lacks: ['steps', 'times'],
    grade: isError ? undefined : gradeOf(row),
  });
  thread.prompt(at, asText(prompt?.raw));
  thread.withhold('prompt', [prompt?.label ?? prompt?.display, row.vars]);
  thread.withhold('other', [
    prompt?.config,
    response.raw,
    row.provider?.config,
    testCase?.assert?.map(({ value }) => value),
  ]);
  if (output !== undefined && output !== null) {
    thread.respond(at, { usage, stop: stopOf(response.finishReason) });
    thread.say(at, 'answer', asText(output));
  } else thread.spend(at, usage, 'turn');
  thread.spend(at, graders, 'turn');

  if (!isError) {
    const failed = (grading?.componentResults ?? []).filter(({ pass }) => pass === false);
    const reasons = failed.map((each) => each.reason).join('\n') || row.error;
    thread.attach("Grader's reasons", reasons);
    return thread.endTurn(at, { how: 'answered' });
  }
  const text = stringOf(row.error) ?? stringOf(response.error) ?? '';
  const message = text.split(QUOTE, 1)[0]!;
  thread.withhold('output', text.slice(message.length));
  const httpStatus = Number(HTTP_STATUS.exec(message)?.[1]) || undefined;
  // With an answer, it was a transform or an assertion's own code that threw.
  thread.endTurn(at, { how: output && !response.error ? 'crash' : 'error', message, httpStatus });
}

function gradeOf({ success, score, namedScores = {}, gradingResult: grading }: Row): Grade {
  // The result of a set of assertions is listed beside theirs.
  const checks = (grading?.componentResults ?? (grading ? [grading] : [])).filter(
    ({ assertion }) => assertion?.type,
  );
  const failed = checks
    .filter(({ pass }) => pass === false)
    .map(({ assertion }) => assertion!.metric ?? assertion!.type!);
  return {
    passed: success,
    scores: [
      { name: 'score', value: score },
      ...Object.entries(namedScores).map(([name, value]) => ({ name, value })),
    ],
    checks: checks.length > 0 ? { total: checks.length, failed } : undefined,
  };
}

function usageIn({ prompt, completion, completionDetails: details }: RecordOf<'promptfoo#tokens'> = {}):
  Usage | undefined {
  return usageOf(prompt, completion, details?.cacheReadInputTokens, details?.cacheCreationInputTokens);
}

function asText(value: unknown): string {
  return typeof value === 'string' ? value : (JSON.stringify(value, undefined, 2) ?? '');
}
