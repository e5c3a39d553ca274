/* What an agent prints while it runs. One file can hold several sessions, among other output. */
import { hash } from 'node:crypto';
import { groupBy } from '../common/collections.ts';
import { COPY_NOTE, type Conversations, type ThreadWriter } from '../conversation/index.ts';
import { stringOf } from '../conversation/parts.ts';
import type { At } from '../conversation/types.ts';
import type { JsonObject } from '../input/json.ts';
import type { Remark, SourceLog } from '../input/source-log.ts';
import { compareText } from '../report/order.ts';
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

interface Session {
  reader: StreamReader;
  thread: ThreadWriter;
  path: string;
  records: number;
  /** A digest of its first records. */
  opening: string;
}

/** Enough to tell two streams of one session apart. */
const OPENING_RECORDS = 20;

export function streamed({ producer, sessionField, readerFor }: Stream): ReturnType<typeof adapted> {
  return adapted((conversations) => {
    const files = new Map<SourceLog, { latest?: string; sessions: Map<unknown, Session> }>();
    /** Their first record has neither an id nor a time. */
    const unmarked: Session[] = [];
    return {
      push(record, log, line) {
        log.isCapturedOutput = true;
        const at = { source: log.at(line), time: log.time(record.timestamp ?? record.written_at, line) };
        if (!files.has(log)) files.set(log, { sessions: new Map() });
        const file = files.get(log)!;
        const sessionId = (file.latest = stringOf(record[sessionField]) ?? file.latest);
        if (!file.sessions.has(sessionId)) {
          // A resumed session keeps its id, so only the first record tells a further stream from a copy.
          const mark = stringOf(record.uuid) ?? at.time;
          const id = `${sessionId} stream ${mark ?? unmarked.length + 1}`;
          const thread = conversations.open(at, { producer, id, sessionId: sessionId ?? id });
          const reader = readerFor(thread, conversations, id);
          const session = { reader, thread, path: log.path, records: 0, opening: '' };
          file.sessions.set(sessionId, session);
          if (mark === undefined) unmarked.push(session);
        }
        const session = file.sessions.get(sessionId)!;
        if (++session.records <= OPENING_RECORDS)
          session.opening = hash('sha1', session.opening + JSON.stringify(record), 'base64');
        session.reader.read(record, log, line, at);
      },
      finish: () => [...groupBy(unmarked, ({ opening }) => opening).values()].flatMap(leaveOutCopies),
    };
  });
}

function leaveOutCopies(alike: Session[]): Remark[] {
  const [, ...copies] = alike.sort((a, b) => b.records - a.records || compareText(a.path, b.path));
  alike.forEach(({ thread }, index) => thread.describe({ isNoRun: index > 0 }));
  return copies.map(({ path }) => ({ path, note: COPY_NOTE }));
}

export function loseStart(conversations: Conversations, { source }: At): void {
  conversations.lose(source, 'missing-start', 'The first lines of the output are missing.');
}
