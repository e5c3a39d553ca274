/* What `opencode export` prints: one session, with its messages. */
import type { Conversations, ThreadWriter } from '../../conversation/index.ts';
import { textOf } from '../../conversation/parts.ts';
import type { At } from '../../conversation/types.ts';
import type { JsonObject } from '../../input/json.ts';
import type { SourceLog } from '../../input/source-log.ts';
import { validatorFor, type RecordOf } from '../../input/validation.ts';
import { Parts } from './parts.ts';

const is = { session: validatorFor('opencode#session'), message: validatorFor('opencode#message') };

export function readExport(
  conversations: Conversations,
  record: JsonObject,
  log: SourceLog,
  line: number,
): void {
  log.isCapturedOutput = true;
  if (!log.accept(is.session, record, line)) return;
  const source = log.at(line);
  const { id, parentID: parentId, directory: cwd, version, title } = record.info;
  const thread = conversations.open({ source }, { producer: 'opencode', id, parentId });
  thread.describe({ cwd, version, mayBeIdle: true });
  thread.withhold('other', title);
  const reader = new Parts(thread);

  for (const message of record.messages) {
    if (!log.accept(is.message, message, line)) continue;
    const { info, parts } = message;
    const at = { source, time: log.time(info.time?.created, line) };
    const end = { source, time: log.time(info.time?.completed, line) };
    thread.withhold('prompt', info.system);
    thread.describe({ model: info.modelID });
    if (info.role === 'user') readUser(thread, message, at);
    else if (info.summary === true) {
      // The summary of a compaction is no answer to the user.
      thread.summarise(at, textOf(parts.filter(({ type }) => type === 'text')));
      reader.spend(parts, end);
    } else for (const part of parts) if (!reader.read(part, at)) log.countUnknownKind(`part/${part.type}`);
    thread.touch(end);
    if (info.error) reader.fail(info.error, end);
  }
}

function readUser(thread: ThreadWriter, { parts }: RecordOf<'opencode#message'>, at: At): void {
  const typed = parts.filter(({ type, synthetic }) => type === 'text' && !synthetic);
  thread.withhold('other', textOf(parts.filter(({ synthetic }) => synthetic)));
  if (parts.some(({ type }) => type === 'compaction')) thread.notice(at, { what: 'compaction' });
  else if (parts.some(({ synthetic }) => !synthetic)) thread.prompt(at, typed);
}
