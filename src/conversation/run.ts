import { unique } from '../common/collections.ts';
import type { DraftRun } from '../model/draft.ts';
import type { Evidence } from '../model/evidence.ts';
import type { Step } from '../model/report.ts';
import { compareText } from '../report/order.ts';
import { verdictOn } from './endings.ts';
import type { Member } from './family.ts';
import { joinedSteps } from './join.ts';
import { absentSubagents } from './losses.ts';
import type { Thread } from './thread.ts';
import { trialFieldsOf } from './trial.ts';
import { wordFacts, wordOf } from './words.ts';

export function draftRun(family: readonly Member[]): DraftRun {
  const threads = family.map(({ thread }) => thread);
  const root = threads[0]!;
  const { identity, about } = root;
  const { steps, usage: counted } = joinedSteps(family);
  const usage = about.usage ?? counted;
  const isLowerBound = !about.usage && hasUncountedTokens(family);
  const start = threads.reduce((earliest, thread) => Math.min(earliest, thread.start ?? Infinity), Infinity);
  const end = threads.reduce((latest, thread) => Math.max(latest, thread.end ?? -Infinity), -Infinity);
  return {
    id: identity.id,
    key: 'session',
    title: `${identity.producer} ${identity.parentId === undefined ? 'session' : 'subagent'}`,
    isUnnamed: true,
    ...trialFieldsOf(about),
    // A subagent's log that is given alone has to decide.
    ...verdictOn(root.turns.length > 0 ? root : threads.at(-1)!),
    producer: { name: identity.producer, version: wordOf(about.version) },
    traceId: identity.sessionId,
    start: Number.isFinite(start) ? start : undefined,
    duration: about.duration ?? (Number.isFinite(start) ? end - start : undefined),
    usage: usage && isLowerBound ? { ...usage, isLowerBound } : usage,
    cost: about.cost,
    commit: wordOf(about.commit),
    lacks: about.lacks?.slice(),
    sources: unique(threads.flatMap(({ paths }) => [...paths])).sort(compareText),
    evidence: settingsOf(root, threads).concat(root.evidence),
    handedIn: root.handedIn,
    steps,
    transitions: [],
    stops: [],
    decisions: [],
    withheld: threads.map(({ intake }) => intake),
    log: about.agent && { agent: about.agent, cwd: about.cwd, loads: threads.flatMap(({ loads }) => loads) },
  };
}

function settingsOf({ about, identity }: Thread, threads: readonly Thread[]): Evidence[] {
  const models = unique(threads.flatMap((thread) => [...thread.models])).sort(compareText);
  const facts = [
    ...(models.length > 0 ? [{ label: 'Model', value: models.join(', '), type: 'setting' as const }] : []),
    ...wordFacts(about.settings, 'setting'),
    ...wordFacts({ 'Subagent of': identity.parentId, 'Forked from': identity.forkOf }, 'volatile'),
  ];
  return facts.length > 0 ? [{ type: 'facts', title: 'Session', facts }] : [];
}

function hasUncountedTokens(family: readonly Member[]): boolean {
  const isUncounted = ({ type, usage, event }: Step): boolean =>
    (type === 'model' || type === 'compaction') && !usage && event?.what !== 'copy';
  return (
    [...absentSubagents(family).values()].some((starters) => starters.length > 0) ||
    family.some(({ thread: { about, steps, turns } }) => {
      const countedWhole = new Set(turns.filter(({ step }) => step.usage).map(({ step }) => step.id));
      return (
        about.hasUncountedTokens ||
        steps.some((step) => isUncounted(step) && !countedWhole.has(step.parentId!))
      );
    })
  );
}
