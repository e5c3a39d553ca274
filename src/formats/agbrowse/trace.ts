import type { JsonObject } from '../../input/json.ts';
import type { SourceLog } from '../../input/source-log.ts';
import type { WithheldTexts } from '../../model/draft.ts';
import type { DraftRun } from '../../model/draft.ts';
import type { Location } from '../../model/report.ts';
import type { Command } from './command.ts';
import { readEvents, type CommandEvent } from './events.ts';
import { guardQuotes, readFailure, type Failure } from './failure.ts';
import { tracedMetadata, type Metadata } from './metadata.ts';
import type { Artifacts, Picker } from './picker.ts';
import { isFailingStatus } from './status.ts';
import { asNumber, asObject } from './values.ts';

/** One line of a trace file: one command. */
export interface Trace {
  traceId: string;
  metadata: Metadata;
  sessionHash?: string;
  targetHash?: string;
  answerHash?: string;
  status?: string;
  /** Whether any step states how the command ended. */
  hasResult: boolean;
  isFailed: boolean;
  failure?: Failure;
  events: CommandEvent[];
  artifacts?: Artifacts;
  end?: number;
  source: Location;
  /** The run that it begins, as last drafted, and what that was made from. */
  drafted?: { run: DraftRun; commands: Command[] };
  withheld: WithheldTexts[];
}

export function readTrace(record: JsonObject, log: SourceLog, line: number, pick: Picker): Trace {
  const steps = record.steps as JsonObject[];
  const result = steps.findLast((step) => step.type === 'command-result');
  const command = steps.findLast((step) => step.type === 'command');
  const status = pick.text(result?.status ?? command?.status);
  const hashes = asObject(record.evidenceHashes);
  const source = log.at(line);
  return {
    traceId: record.traceId as string,
    metadata: tracedMetadata(
      pick.text(record.command),
      pick.text(record.provider),
      pick.text(record.modelAlias),
      pick.origin(record.urlOrigin),
      pick.text(record.agbrowseVersion),
      pick.text(record.gitCommit),
      readViewport(asObject(record.viewport)),
    ),
    sessionHash: pick.identity(record.sessionIdHash ?? hashes.sessionIdHash),
    targetHash: pick.identity(record.targetIdHash ?? record.targetId),
    answerHash: typeof hashes.answerTextHash === 'string' ? hashes.answerTextHash : undefined,
    status,
    hasResult: result !== undefined || command !== undefined,
    isFailed: isFailingStatus(status) || isFailingStatus(pick.text(command?.status)),
    failure: guardQuotes(readFailure(record.errorEnvelope, log, pick), record, pick),
    events: readEvents(steps, 'step', log, source, pick),
    artifacts: pick.artifacts(record.artifacts, log),
    end: log.time(record.capturedAt, line) ?? log.time(result?.at, line),
    source,
    drafted: undefined,
    withheld: pick.takeWithheld(),
  };
}

export function readViewport(viewport: JsonObject): string | undefined {
  const [width, height] = [asNumber(viewport.width), asNumber(viewport.height)];
  return width === undefined || height === undefined ? undefined : `${width} × ${height}`;
}

/** A folder often holds the same record twice: in its own file, and in one that joins several. */
export function isCopy(a: Trace, b: Trace): boolean {
  return (
    a.end === b.end &&
    a.status === b.status &&
    a.metadata.command === b.metadata.command &&
    a.events.length === b.events.length
  );
}
