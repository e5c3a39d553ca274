import { compareText } from '../../report/order.ts';
import { sessionHashOf, type Command } from './command.ts';
import type { Output, PageHashes } from './output.ts';
import type { Timeline } from './timeline.ts';
import type { Trace } from './trace.ts';
import { countUntil } from './values.ts';
import type { Watch } from './watch.ts';

export interface Parts {
  /** By trace id. A library caller can append several records under one. */
  traces: ReadonlyMap<string, Trace[]>;
  outputs: readonly Output[];
  timelines: readonly Timeline[];
  watches: readonly Watch[];
}

/** A watch prints an event after each poll, which by default takes at most 45 s with its pause. */
const WATCH_SILENCE_MS = 60_000;
/** A snapshot further from a command than this says little about the page that the command saw. */
const SNAPSHOT_REACH_MS = 10 * 60_000;

const endOf = (command: Command): number => command.trace!.end!;

/** The commands of each run, in the order they were recorded. */
export function joinCommands({ traces, outputs, timelines, watches }: Parts): Command[][] {
  const byTraceId = new Map<string, Command[]>();
  const untraced: Command[][] = [];
  for (const [traceId, records] of traces)
    byTraceId.set(
      traceId,
      records.map((trace) => ({ traceId, trace, source: trace.source })),
    );

  const commandFor = ({ traceId, source }: Pick<Command, 'traceId' | 'source'>): Command => {
    const known = traceId === undefined ? undefined : byTraceId.get(traceId)?.at(-1);
    if (known) return known;
    const command = { traceId, source };
    if (traceId === undefined) untraced.push([command]);
    else byTraceId.set(traceId, [command]);
    return command;
  };

  const watchBefore = new Map(watches.map((watch) => [watch.output, watch]));
  for (const output of outputs) {
    const command = commandFor(output);
    if (!command.output?.failure) command.output = output;
    command.watch ??= watchBefore.get(output);
  }
  for (const timeline of timelines) commandFor(timeline).timeline = timeline;

  const loneWatches = withoutCopies(watches).filter((watch) => !watch.output);
  const needsTimes = loneWatches.length > 0 || outputs.some((output) => output.page);
  const timed = needsTimes ? inOrderOfEnd([...byTraceId.values()].flat()) : [];
  const watchCommands = timed.filter(({ trace }) => trace?.metadata.command?.endsWith('watch'));
  for (const watch of loneWatches) (commandOfWatch(watch, watchCommands) ?? commandFor(watch)).watch = watch;
  joinSnapshots(timed);
  return [...byTraceId.values()].concat(untraced);
}

/** Watches of one session that began together are copies of one capture. The fullest stands for them. */
function withoutCopies(watches: readonly Watch[]): Watch[] {
  const extentOf = ({ events, output }: Watch): number => events.length + (output ? 1 : 0);
  const fullest = new Map<unknown, Watch>();
  for (const watch of watches) {
    const start = watch.events[0]?.at;
    const key = start === undefined ? watch : `${watch.sessionHash} ${start}`;
    const known = fullest.get(key);
    if (!known || extentOf(watch) > extentOf(known)) fullest.set(key, watch);
  }
  return [...fullest.values()];
}

function inOrderOfEnd(commands: Command[]): Command[] {
  return commands
    .filter(({ trace }) => trace?.end !== undefined)
    .sort((a, b) => endOf(a) - endOf(b) || compareText(a.traceId!, b.traceId!));
}

/** A watch that throws prints no result, so its events go to the watch trace that ended next. */
function commandOfWatch(watch: Watch, commands: Command[]): Command | undefined {
  const lastHeard = watch.events.at(-1)?.at;
  if (lastHeard === undefined) return undefined;
  for (let index = countUntil(commands, lastHeard - 1, endOf); index < commands.length; index++) {
    const command = commands[index]!;
    if (endOf(command) - lastHeard > WATCH_SILENCE_MS) break;
    if (!command.watch && (sessionHashOf(command) ?? watch.sessionHash) === watch.sessionHash) return command;
  }
  return undefined;
}

/** agbrowse records no hashes around an action; the nearest thing is a snapshot command on either side. */
function joinSnapshots(commands: Command[]): void {
  commands.forEach((command, index) => {
    if (command.trace?.metadata.command?.endsWith('snapshot')) return;
    const pageOf = (neighbour: Command | undefined): PageHashes | undefined =>
      neighbour?.output?.page &&
      neighbour.trace?.metadata.provider === command.trace?.metadata.provider &&
      Math.abs(endOf(neighbour) - endOf(command)) <= SNAPSHOT_REACH_MS
        ? neighbour.output.page
        : undefined;
    command.pageBefore = pageOf(commands[index - 1]);
    command.pageAfter = pageOf(commands[index + 1]);
  });
}
