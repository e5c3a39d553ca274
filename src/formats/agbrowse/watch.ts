import type { JsonObject } from '../../input/json.ts';
import type { SourceLog } from '../../input/source-log.ts';
import type { Location } from '../../model/report.ts';
import { NONE } from '../shared.ts';
import type { CommandEvent } from './events.ts';
import type { Output } from './output.ts';
import type { Picker } from './picker.ts';
import { isFailingStatus } from './status.ts';

/** The events that one `watch` printed. They carry no trace id; the result that follows them does. */
export interface Watch {
  sessionHash?: string;
  provider?: string;
  /** Set by a terminal event. */
  status?: string;
  events: CommandEvent[];
  output?: Output;
  source: Location;
}

export function addWatchEvent(
  watch: Watch,
  record: JsonObject,
  log: SourceLog,
  line: number,
  pick: Picker,
): void {
  const source = log.at(line);
  const status = pick.text(record.status);
  watch.sessionHash ??= pick.identity(record.sessionId);
  watch.provider ??= pick.text(record.vendor);
  if (record.terminal === true) watch.status = status;
  watch.events.push({
    id: `watch-${watch.events.length + 1}`,
    type: 'other',
    name: pick.text(record.type) ?? 'watch',
    status,
    isFailed: isFailingStatus(status),
    at: log.time(record.capturedAt, line),
    evidence: NONE,
    source,
  });
}
