/* What an agent prints while it runs. One file can hold several sessions, among other output. */
import type { Conversations, ThreadWriter } from '../conversation/index.ts';
import { stringOf } from '../conversation/parts.ts';
import type { At } from '../conversation/types.ts';
import type { JsonObject } from '../input/json.ts';
import type { SourceLog } from '../input/source-log.ts';
import { adapted } from './adapter.ts';

/** Reads the records of one session in one file. */
export interface StreamReader {
  read(record: JsonObject, log: SourceLog, line: number, at: At): void;
}

interface Stream {
  producer: string;
  /** The field that names the session. A record without it is of the same session as the one before. */
  sessionField: string;
  readerFor(thread: ThreadWriter, conversations: Conversations, threadId: string): StreamReader;
}

export function streamed({ producer, sessionField, readerFor }: Stream): ReturnType<typeof adapted> {
  return adapted((conversations) => {
    const files = new Map<SourceLog, { latest?: string; readers: Map<unknown, StreamReader> }>();
    let streams = 0;
    return {
      push(record, log, line) {
        log.isCapturedOutput = true;
        const at = { source: log.at(line), time: log.time(record.timestamp ?? record.written_at, line) };
        if (!files.has(log)) files.set(log, { readers: new Map() });
        const file = files.get(log)!;
        const sessionId = (file.latest = stringOf(record[sessionField]) ?? file.latest);
        if (!file.readers.has(sessionId)) {
          // A resumed session keeps its id, so only the first record tells a further stream from a copy.
          const id = `${sessionId} stream ${stringOf(record.uuid) ?? at.time ?? ++streams}`;
          const thread = conversations.open(at, { producer, id, sessionId: sessionId ?? id });
          file.readers.set(sessionId, readerFor(thread, conversations, id));
        }
        file.readers.get(sessionId)!.read(record, log, line, at);
      },
    };
  });
}

export function loseStart(conversations: Conversations, { source }: At): void {
  conversations.lose(source, 'missing-start', 'The first lines of the output are missing.');
}
