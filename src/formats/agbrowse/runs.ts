import type { Remark } from '../../input/source-log.ts';
import { isSameData } from '../../common/align.ts';
import type { DraftRun } from '../../model/draft.ts';
import { compareText } from '../../report/order.ts';
import type { Location } from '../../model/report.ts';
import { commandRun } from './command-run.ts';
import type { Command } from './command.ts';
import { evalRuns } from './eval-runs.ts';
import type { EvalResult } from './eval.ts';
import { joinCommands, type Parts } from './join-commands.ts';
import { commandOfSession, joinSessions } from './join-sessions.ts';
import { commandsOfLog, mcpRun } from './mcp-run.ts';
import type { McpLog } from './mcp.ts';
import type { RecordedTrace } from './recorded-run.ts';
import type { Session } from './session.ts';

/** All that the reducer has kept. */
export interface Folded extends Parts {
  recorded: Iterable<RecordedTrace>;
  evals: ReadonlyMap<string, EvalResult>;
  mcpLogs: ReadonlyMap<unknown, McpLog>;
  /** Absent when no store was given. */
  sessions?: ReadonlyMap<string, Session>;
  /** The store holds all of a user's conversations, so they become runs only when it is all there is. */
  isStoreAlone: boolean;
}

export function buildRuns(folded: Folded): { runs: DraftRun[]; remarks: Remark[] } {
  const { traces, evals, sessions } = folded;
  const groups = folded.isStoreAlone
    ? [...(sessions?.values() ?? [])].map((session) => [commandOfSession(session)])
    : joinCommands(folded).filter((commands) => !isToldByEval(commands, evals));
  const logs = [...folded.mcpLogs.values()].map((log) => ({ log, calls: commandsOfLog(log) }));
  if (sessions && !folded.isStoreAlone)
    joinSessions(groups.concat(logs.map(({ calls }) => calls)).flat(), sessions);

  const runs: DraftRun[] = [];
  const remarks: Remark[] = [];
  for (const commands of groups) {
    const run = runOf(commands);
    runs.push(run);
    if (run.outcome === 'unknown')
      remarks.push(missingEnd(commands.at(-1)!.source, 'Nothing records how a command ended.'));
  }
  for (const trace of folded.recorded) {
    const drafted = trace.draft();
    runs.push(drafted.run);
    remarks.push(...drafted.remarks);
  }
  for (const result of evals.values()) {
    for (const run of evalRuns(result, traces.get(result.id)?.at(-1))) runs.push(run);
    if (result.fixtures.some(({ status }) => status === undefined))
      remarks.push(missingEnd(result.source, 'An eval fixture has no recorded result.'));
  }
  for (const { log, calls } of logs) {
    runs.push(mcpRun(log, calls));
    for (const call of log.calls)
      if (!call.output) remarks.push(missingEnd(call.source, 'A tool call has no response.'));
  }
  return { runs: runs.sort(byStartThenTrace), remarks };
}

/** Keeps the run with its first trace. A watch grows in place, so a run with one is always drafted anew. */
function runOf(commands: Command[]): DraftRun {
  const { trace } = commands[0]!;
  if (!trace || commands.some(({ watch }) => watch)) return commandRun(commands);
  if (!trace.drafted || !areSame(trace.drafted.commands, commands))
    trace.drafted = { commands, run: commandRun(commands) };
  return trace.drafted.run;
}

function areSame(before: readonly Command[], after: readonly Command[]): boolean {
  return (
    before.length === after.length &&
    before.every((a, index) => {
      const b = after[index]!;
      return (
        a.trace === b.trace &&
        a.output === b.output &&
        a.timeline === b.timeline &&
        a.hasStore === b.hasStore &&
        a.pageBefore === b.pageBefore &&
        a.pageAfter === b.pageAfter &&
        isSameData(a.stored, b.stored)
      );
    })
  );
}

/** An eval's trace says only pass or fail, unless it has an error or steps of its own. */
function isToldByEval(commands: Command[], evals: Folded['evals']): boolean {
  return commands.every(
    ({ traceId, trace, output, timeline }) =>
      evals.has(traceId ?? '') && !output && !timeline && !trace?.failure && trace?.events.length === 0,
  );
}

function missingEnd({ path, line }: Location, message: string): Remark {
  return { path, problem: { code: 'missing-end', message, line } };
}

/** File names are random, so ties go by trace id. The fixtures of an eval keep their order. */
function byStartThenTrace(a: DraftRun, b: DraftRun): number {
  return (
    (b.start ?? -Number.MAX_VALUE) - (a.start ?? -Number.MAX_VALUE) ||
    compareText(b.traceId ?? '', a.traceId ?? '')
  );
}
