// Steps that the program, not the model, brings about.
import { isObject, type JsonObject } from '../../input/json.ts';
import { formatCount, plural } from '../../common/units.ts';
import { fact, facts, marked, optionalFact, present } from '../facts.ts';
import { relativeTo } from '../logged-path.ts';
import { stringOf } from './blocks.ts';
import type { AttachmentRecord, SystemRecord } from './records.ts';
import type { Place } from './session.ts';
import { addQueuedPrompt } from './user.ts';

const PASSED_OVER = new Set<unknown>([
  undefined,
  'turn_duration',
  'stop_hook_summary',
  'local_command',
  'away_summary',
  'informational',
]);

/** False for a subtype that is not known. */
export function readSystem(record: SystemRecord, place: Place): boolean {
  if (record.subtype === 'compact_boundary') addCompaction(record, place);
  else if (record.subtype === 'api_error') addRetry(record, place);
  else return PASSED_OVER.has(record.subtype);
  return true;
}

export function readAttachment({ attachment }: AttachmentRecord, place: Place): void {
  const { type, files, path, content, prompt, maxTurns } = attachment;
  if (type === 'instructions' && Array.isArray(files)) addLoad(files.filter(isObject), 'start', place);
  else if (type === 'nested_memory') addLoad([{ path, ...(isObject(content) && content) }], 'later', place);
  else if (type === 'queued_command') addQueuedPrompt(prompt, place);
  else if (type === 'max_turns_reached') addTurnLimit(maxTurns, place);
}

/** What `--max-turns` counts is model responses. */
function addTurnLimit(limit: unknown, { thread, source, time }: Place): void {
  const summary = typeof limit === 'number' ? plural(limit, 'model response') : undefined;
  thread.interrupt({ key: 'turn limit', name: 'Turn limit reached', summary }, source, time);
}

function addCompaction({ compactMetadata = {} }: SystemRecord, { thread, source, time }: Place): void {
  const { trigger, preTokens, postTokens, durationMs } = compactMetadata;
  const [before, after] = [preTokens, postTokens].map((tokens) =>
    tokens === undefined ? undefined : formatCount(tokens),
  );
  thread.leaveEndedTurn();
  thread.add({
    key: 'compaction',
    name: 'Compaction',
    kind: 'step',
    type: 'compaction',
    status: 'ok',
    summary: present([trigger, before && after && `${before} to ${after} tokens`]).join(', ') || undefined,
    // The record is written when the compaction is over.
    start: time === undefined ? undefined : time - (durationMs ?? 0),
    duration: durationMs,
    source,
    evidence: [
      facts('Compaction', [
        fact('Trigger', trigger),
        marked('volatile', fact('Tokens before', before)),
        marked('volatile', fact('Tokens after', after)),
      ]),
    ],
  });
}

function addRetry({ error, retryAttempt, maxRetries }: SystemRecord, { thread, source, time }: Place): void {
  const code = isObject(error) && typeof error.status === 'number' ? `HTTP ${error.status}` : undefined;
  const retry =
    retryAttempt === undefined ? undefined : `retry ${present([retryAttempt, maxRetries]).join(' of ')}`;
  thread.ensureTurn(source, time);
  thread.add({
    key: 'API error',
    name: 'API error',
    kind: 'step',
    status: 'failed',
    summary: present([code, retry]).join(', ') || undefined,
    start: time,
    source,
    evidence: [facts('Request', [fact('Status', code), optionalFact('Retry', retryAttempt)])],
  });
  thread.stand('waiting', time);
}

function addLoad(
  entries: JsonObject[],
  when: 'start' | 'later',
  { session, thread, source, time }: Place,
): void {
  const files = entries.flatMap(({ path, type, content }) => {
    if (typeof path !== 'string') return [];
    const text = typeof content === 'string' ? content : undefined;
    return { path, text, scope: stringOf(type), shown: shownPath(path, type, session.cwd) };
  });
  const [first] = files;
  if (!first) return;
  const step = thread.add({
    key: when === 'start' ? 'instructions' : `instructions ${first.shown}`,
    name: 'Instructions loaded',
    kind: 'step',
    type: 'instructions',
    status: 'ok',
    summary: files.length === 1 ? first.shown : plural(files.length, 'file'),
    start: time,
    source,
    evidence: [
      facts(
        'Loaded files',
        files.map(({ scope, shown }) => fact(scope ?? 'File', shown, 'path')),
      ),
    ],
  });
  for (const { path, text } of files) session.loads.push({ stepId: step.id, when, path, text });
}

function shownPath(path: string, scope: unknown, cwd: string | undefined): string {
  const relative = relativeTo(cwd, path);
  return scope === 'User' ? relative.replace(/^.*?\/\.claude\//, '~/.claude/') : relative;
}
