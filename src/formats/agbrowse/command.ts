import type { WithheldTexts } from '../../model/draft.ts';
import type { Location } from '../../model/report.ts';
import type { CommandEvent } from './events.ts';
import type { ToolCall } from './mcp.ts';
import type { Output, PageHashes } from './output.ts';
import type { Session } from './session.ts';
import type { Timeline } from './timeline.ts';
import type { Trace } from './trace.ts';
import type { Watch } from './watch.ts';

/** One command or tool call, with everything that joins to it. Any part can be missing. */
export interface Command {
  traceId?: string;
  trace?: Trace;
  output?: Output;
  watch?: Watch;
  timeline?: Timeline;
  call?: ToolCall;
  stored?: StoredPart;
  /** A store was given, whether or not it holds this command's session. */
  hasStore?: boolean;
  /** From the snapshot commands that ran just before and after. */
  pageBefore?: PageHashes;
  pageAfter?: PageHashes;
  source: Location;
}

/** What one command takes from a session that others may have used too. */
export interface StoredPart {
  session: Session;
  /** Joined by time and provider, for want of an id. */
  isGuess: boolean;
  events: CommandEvent[];
  isCreator: boolean;
  /** No later command has replaced the session's status, error and answer. */
  isLatest: boolean;
}

export function nameOf({ trace, output, watch, call }: Command): string | undefined {
  if (call) return call.tool ?? 'tool call';
  return trace?.metadata.command ?? (watch ? 'web-ai watch' : output?.command);
}

export function sessionHashOf({ trace, output, watch, call }: Command): string | undefined {
  return trace?.sessionHash ?? output?.sessionHash ?? watch?.sessionHash ?? call?.sessionHash;
}

export function withheldOf({ trace, output, timeline, call, stored }: Command): WithheldTexts[] {
  return [trace, output, timeline, call, stored?.session].flatMap((part) => part?.withheld ?? []);
}

export function isSessionAlone({ trace, output, watch, timeline, call }: Command): boolean {
  return !(trace ?? output ?? watch ?? timeline ?? call);
}
