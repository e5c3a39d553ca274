import { append } from '../../common/collections.ts';
import { compareText } from '../../report/order.ts';
import { nameOf, sessionHashOf, type Command, type StoredPart } from './command.ts';
import type { CommandEvent } from './events.ts';
import type { Session } from './session.ts';
import { isPolicyCode } from './status.ts';
import { countUntil } from './values.ts';

/** A command writes its session at most this long before its trace. */
const SESSION_TO_TRACE_MS = 1000;
/** Commands and tools that only follow a conversation which another began. */
const FOLLOWS_SESSION = /watch|poll|wait|resume|status|snapshot|stop|sessions|reattach|doctor/;

/** Sets `stored` on each command whose session is known. */
export function joinSessions(commands: readonly Command[], sessions: ReadonlyMap<string, Session>): void {
  const users = new Map<Session, Command[]>();
  const thrown: Command[] = [];
  for (const command of commands) {
    command.hasStore = true;
    const hash = sessionHashOf(command);
    const session = hash === undefined ? undefined : sessions.get(hash);
    if (session) append(users, session, command);
    else if (hash === undefined && mayHaveLostItsSession(command)) thrown.push(command);
  }
  for (const [session, group] of users) divideSession(session, group, false);

  const unclaimed = new Map<string | undefined, Session[]>();
  const dated = [...sessions.values()].filter((each) => !users.has(each) && each.updatedAt !== undefined);
  dated.sort((a, b) => a.updatedAt! - b.updatedAt! || compareText(a.hash, b.hash));
  for (const session of dated) append(unclaimed, session.provider, session);
  for (const command of thrown.sort(byEnd)) {
    const session = takeSessionByTime(command, unclaimed);
    if (session) divideSession(session, [command], true);
  }
}

/** The trace of a thrown error has no session hash. A policy refuses before any session exists. */
function mayHaveLostItsSession({ trace }: Command): boolean {
  return trace?.failure !== undefined && trace.end !== undefined && !isPolicyCode(trace.failure.code);
}

function takeSessionByTime(
  { trace }: Command,
  unclaimed: Map<string | undefined, Session[]>,
): Session | undefined {
  const end = trace!.end!;
  const candidates = unclaimed.get(trace!.failure?.vendor ?? trace!.metadata.provider) ?? [];
  const index = countUntil(candidates, end, (session) => session.updatedAt!) - 1;
  const isRecent = index >= 0 && end - candidates[index]!.updatedAt! <= SESSION_TO_TRACE_MS;
  return isRecent ? candidates.splice(index, 1)[0] : undefined;
}

/** Each step goes to the first command that ended after it, unless that command cannot have run it. */
function divideSession(session: Session, group: Command[], isGuess: boolean): void {
  const commands = group.toSorted(byEnd);
  const parts = commands.map((command, index): StoredPart => {
    const end = command.trace?.end ?? Infinity;
    const isOverwritten = session.updatedAt !== undefined && session.updatedAt > end + SESSION_TO_TRACE_MS;
    const isLatest = index === commands.length - 1 && !isOverwritten;
    return (command.stored = {
      session,
      isGuess,
      events: [],
      isCreator: index === 0 && !follows(command),
      isLatest,
    });
  });
  for (const event of session.events) {
    const index = event.at === undefined ? 0 : countUntil(commands, event.at - 1, knownEnd);
    if (index < commands.length && canRun(commands[index]!, event)) parts[index]!.events.push(event);
  }
}

function canRun(command: Command, event: CommandEvent): boolean {
  return !follows(command) || (event.intent?.startsWith('copy.') ?? false);
}

function follows(command: Command): boolean {
  return FOLLOWS_SESSION.test(nameOf(command) ?? '');
}

function knownEnd({ trace, output, watch }: Command): number {
  return trace?.end ?? output?.lastStepTime ?? watch?.events.at(-1)?.at ?? Number.MAX_VALUE;
}

function byEnd(a: Command, b: Command): number {
  return knownEnd(a) - knownEnd(b) || compareText(a.traceId ?? '', b.traceId ?? '');
}

/** With nothing else to go by, a session stands for the commands that used it. */
export function commandOfSession(session: Session): Command {
  const stored = { session, isGuess: false, events: session.events, isCreator: true, isLatest: true };
  return { stored, hasStore: true, source: session.source };
}
