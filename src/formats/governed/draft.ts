import type { Remark } from '../../input/source-log.ts';
import { isSameData } from '../../common/align.ts';
import { countLeading, groupBy } from '../../common/collections.ts';
import type { DraftRun } from '../../model/draft.ts';
import { compareText } from '../../report/order.ts';
import type { Location } from '../../model/report.ts';
import { plural } from '../../common/units.ts';
import { NONE } from '../shared.ts';
import { growCallTree, type CallTree } from './call-tree.ts';
import { draftRun } from './run.ts';
import type { Answer, RunEvents, Startup, Trail } from './trail.ts';

/** Turns a trail into runs, and says what is missing from it and what was left out. */
export function draftTrail(trail: Trail, isLast: boolean): { runs: DraftRun[]; remarks: Remark[] } {
  const answersByRun = groupAnswers(trail);
  const startups = trail.startups.toSorted((a, b) => a.at - b.at);
  const runs: DraftRun[] = [];
  const remarks: Remark[] = [];
  const readPaths: string[] = [];
  const callLessPaths: string[] = [];

  for (const events of trail.runs.values()) {
    if (isLast) trail.runs.delete(events.id);
    const answers = answersByRun.get(events.id) ?? NONE;
    const { drafted } = events;
    if (
      drafted &&
      drafted.startup === startupAt(drafted.rootStart, startups) &&
      isSameData(drafted.answers, answers)
    ) {
      runs.push(drafted.run);
      answersByRun.delete(events.id);
      continue;
    }
    const tree = growCallTree(events, trail);
    const remarksBefore = remarks.length;
    reportMissingEnds(events, tree, remarks);
    const [root] = tree.topLevel;
    if (!root) {
      if (events.agentStart) callLessPaths.push(events.agentStart.source.path);
      continue;
    }
    if (root.isTrailRead) readPaths.push(root.source.path);
    else {
      const startup = startupAt(root.start, startups);
      const run = draftRun(events, tree, answers, startup);
      runs.push(run);
      // A missing end can arrive under another run's id.
      if (remarks.length === remarksBefore) events.drafted = { run, answers, startup, rootStart: root.start };
    }
    answersByRun.delete(events.id);
  }

  const strayPaths = [...answersByRun.values()].flat().map(({ source }) => source.path);
  const noteLeftOut = (paths: string[], noun: string, what: string): void => {
    const [path] = paths.toSorted(compareText);
    if (path !== undefined) remarks.push({ path, note: `Left out ${plural(paths.length, noun)}${what}.` });
  };
  noteLeftOut(readPaths, 'run', ' that only read the trail');
  noteLeftOut(callLessPaths, 'agent run', ' with no recorded call');
  noteLeftOut(strayPaths, 'decision', ' whose run is not in the trail');
  noteLeftOut(trail.revocationPaths, 'revocation', ': a one-time approval is always withdrawn after use');
  noteLeftOut(trail.repeatPaths, 'repeated event', '');
  for (const { path, count } of trail.policyProblems) {
    remarks.push({ path, note: `The policy was loaded with ${plural(count, 'problem')}.` });
  }
  // The report sorts runs by start and keeps this order for ties.
  return { runs: runs.sort((a, b) => compareText(a.id, b.id)), remarks };
}

function groupAnswers(trail: Trail): Map<string | undefined, Answer[]> {
  const inOrder = trail.answers.toSorted((a, b) => (a.at ?? 0) - (b.at ?? 0));
  return groupBy(inOrder, ({ callId = '', runId }) => trail.runIdByCall.get(callId) ?? runId);
}

function reportMissingEnds({ agentStart, agentEnd }: RunEvents, tree: CallTree, remarks: Remark[]): void {
  const report = ({ path, line }: Location, message: string): void => {
    remarks.push({ path, problem: { code: 'missing-end', message, line } });
  };
  for (const { status, source } of tree.calls) {
    if (status === 'unfinished') report(source, 'Policy evaluated a call whose result is not in the trail.');
  }
  if (agentStart && !agentEnd)
    report(agentStart.source, 'An agent started, and its finish is not in the trail.');
}

/** The last startup at or before `time`, else the first. `startups` is in time order. */
function startupAt(time: number | undefined, startups: readonly Startup[]): Startup | undefined {
  const started = countLeading(startups.length, (index) => startups[index]!.at <= (time ?? Infinity));
  return startups[Math.max(0, started - 1)];
}
