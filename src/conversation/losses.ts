/* What a family's logs show to be missing. */
import { plural } from '../common/units.ts';
import type { Remark } from '../input/source-log.ts';
import type { Location, Step } from '../model/report.ts';
import type { ProblemCode } from '../report/problems.ts';
import { endingOf, lacksResult } from './endings.ts';
import { sessionIdOf, type Member } from './family.ts';
import { copiedTurns } from './join.ts';
import type { Thread, Turn } from './thread.ts';

export function lossesOf(family: readonly Member[]): Remark[] {
  const background = new Set(
    family.flatMap(({ thread }) =>
      thread.calls.delegations.filter(({ isBackground }) => isBackground).map(({ step }) => step),
    ),
  );
  const absent = absentSubagents(family);
  return family.flatMap((member) => {
    const { thread, parent, starter } = member;
    const excused = excusedTurns(member);
    const openCalls = thread.steps.filter((step) => lacksResult(step) && !excused.has(step.parentId!));
    const isAwaited =
      !parent || (starter?.status === 'ok' && starter.call?.does === 'delegate' && !background.has(starter));
    const explained = new Set(openCalls.map(({ parentId }) => parentId));
    const lacksEnd = (turn: Turn): boolean => {
      const isLast = turn === thread.turns.at(-1);
      const isOwed = turn.isMarked || (isLast && isAwaited && !thread.about.lacks?.includes('ending'));
      return (
        isOwed &&
        endingOf(turn, isLast)?.how === 'cut-off' &&
        !excused.has(turn.step.id) &&
        !explained.has(turn.step.id)
      );
    };
    return [
      ...openCalls.map(({ source }) => loss(source!, 'missing-end', 'A tool call has no result.')),
      ...thread.turns.filter(lacksEnd).map((turn) => missingEnd(turn, member)),
      ...thread.calls.strayResults.map((source) =>
        loss(source, 'missing-start', 'A tool result has no call.'),
      ),
      ...missingSubagents(thread, absent.get(thread)!),
    ];
  });
}

/** Of each thread, the calls that started a subagent whose log was not read. */
export function absentSubagents(family: readonly Member[]): Map<Thread, Step[]> {
  const read = new Set(family.map(({ thread }) => sessionIdOf(thread)));
  const linked = new Set(family.map(({ starter }) => starter));
  return new Map(
    family.map(({ thread }) => [
      thread,
      [...thread.calls.starters]
        .filter(([id, step]) => !read.has(id) && !linked.has(step))
        .map(([, step]) => step),
    ]),
  );
}

/** The history that a fork copied stops in the turn that made the fork. */
function excusedTurns(member: Member): Set<string> {
  const { thread, original } = member;
  if (original || thread.identity.forkOf === undefined) return copiedTurns(member);
  const forking = thread.turns.slice(0, -1).find((turn) => !turn.end);
  return new Set(forking && [forking.step.id]);
}

function missingEnd(turn: Turn, { thread, parent }: Member): Remark {
  if (turn !== thread.turns.at(-1))
    return loss(turn.step.source!, 'missing-end', `${turn.step.name} has no recorded end.`);
  const message = parent
    ? "A subagent's log ends before its answer."
    : 'The log ends before the model finished.';
  return loss(thread.steps.at(-1)!.source!, 'missing-end', message);
}

function missingSubagents({ about, source }: Thread, starters: readonly Step[]): Remark[] {
  if (starters.length > 0 && about.logsSubagentsApart) {
    const note = `The work of ${plural(starters.length, 'subagent')} is not shown: each has a log of its own, which was not given.`;
    return [{ path: source.path, note }];
  }
  const message = "A subagent's log is missing, and with it its steps and tokens.";
  return starters.map((step) => loss(step.source!, 'missing-subagent', message));
}

export function loss({ path, line }: Location, code: ProblemCode, message: string): Remark {
  return { path, problem: { code, message, line } };
}
