import { objectsIn } from '../../conversation/parts.ts';
import type { JsonObject } from '../../input/json.ts';
import type { SourceLog } from '../../input/source-log.ts';
import type { WithheldTexts } from '../../model/draft.ts';
import type { Evidence } from '../../model/evidence.ts';
import type { Location } from '../../model/report.ts';
import { readEvents, type CommandEvent } from './events.ts';
import { guardQuotes, readFailure, type Failure } from './failure.ts';
import type { Artifacts, Picker } from './picker.ts';
import { asObject } from './values.ts';

/** One conversation in the store. Its status, error and answer are those of the last command that used it. */
export interface Session {
  hash: string;
  targetHash?: string;
  provider?: string;
  model?: string;
  origin?: string;
  status?: string;
  createdAt?: number;
  updatedAt?: number;
  failure?: Failure;
  domHash?: string;
  axHash?: string;
  answer?: Evidence;
  artifacts?: Artifacts;
  events: CommandEvent[];
  source: Location;
  withheld: WithheldTexts[];
}

export function readSession(record: JsonObject, log: SourceLog, line: number, pick: Picker): Session {
  const sessionId = record.sessionId as string;
  const source = log.at(line);
  const tabHash = pick.identity(record.tabId);
  return {
    hash: pick.intake.identity(sessionId),
    targetHash: pick.identity(record.targetId) ?? tabHash,
    provider: pick.text(record.vendor),
    model: pick.text(asObject(record.envelopeSummary).model),
    origin: pick.origin(record.conversationUrl ?? record.originalUrl),
    status: pick.text(record.status),
    createdAt: log.time(record.createdAt, line),
    updatedAt: log.time(record.updatedAt, line),
    failure: guardQuotes(readFailure(record.lastError, log, pick), record, pick),
    domHash: pick.text(record.lastDomHash),
    axHash: pick.text(record.lastAxHash),
    answer: pick.content('Answer', 'answer', record.answer),
    artifacts: pick.artifacts(record.artifacts, log, `sessions/${sessionId}/artifacts/`),
    events: readEvents(objectsIn(record.trace), 'session-step', log, source, pick),
    source,
    withheld: pick.takeWithheld(),
  };
}
