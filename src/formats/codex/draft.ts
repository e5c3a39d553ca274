import type { Remark } from '../../input/source-log.ts';
import type { DraftRun } from '../../model/draft.ts';
import type { Evidence } from '../../model/evidence.ts';
import type { Step } from '../../model/report.ts';
import { formatCount, plural } from '../../common/units.ts';
import { facts, marked, optionalFact, present } from '../facts.ts';
import { withFields } from '../step-copies.ts';
import { summaryOf } from './calls.ts';
import { familiesOf, withoutCopies, type Member } from './family.ts';
import { locate } from './files.ts';
import { elapsed, type Thread, type Turn } from './thread.ts';
import { NO_TOKENS, sum, usageOf, type Tokens } from './tokens.ts';
import { hasEnded, statusOf, verdictOf } from './verdict.ts';

const CONTINUES = 'This rollout continues another, which holds the earlier turns and their tokens.';

/** A thread, less the history that it copied from its parent in the same run. */
interface Part extends Member {
  turns: Turn[];
  steps: Step[];
}

export function draftRuns(
  threads: readonly Thread[],
  isLast: boolean,
): { runs: DraftRun[]; remarks: Remark[] } {
  const { kept, copies } = withoutCopies(threads);
  const families = familiesOf(kept).map((family) => family.map(partOf));
  const givenIds = new Set(kept.map(({ header }) => header.id));
  const note = 'This file repeats a thread of another file, and was left out.';
  return {
    runs: families.map((parts) => draftRun(parts, isLast)),
    remarks: [
      ...families.flat().flatMap((part) => remarksOf(part, givenIds)),
      ...copies.map(({ header }) => ({ path: header.source.path, note })),
    ],
  };
}

function partOf({ thread, parent }: Member): Part {
  // A review shares a turn's id with its parent too, but that turn is its own.
  const isFork = thread.header.forkedFromId !== undefined || thread.header.opensWithCopy;
  if (!parent || !isFork) return { thread, parent, turns: thread.turns, steps: thread.steps };
  const parentTurnIds = new Set(parent.turns.map((turn) => turn.loggedId));
  const copied = thread.turns.filter(({ loggedId }) => loggedId !== undefined && parentTurnIds.has(loggedId));
  const copiedIds = new Set(copied.map(({ step }) => step.id));
  // The instructions in copied history did reach the subagent, so their steps stay.
  const steps = thread.steps.flatMap((step) => {
    if (!copiedIds.has(step.parentId ?? step.id)) return step;
    return step.type === 'instructions' ? { ...step, parentId: undefined } : [];
  });
  return { thread, parent, turns: thread.turns.filter(({ step }) => !copiedIds.has(step.id)), steps };
}

function draftRun(parts: Part[], isLast: boolean): DraftRun {
  const root = parts[0]!.thread;
  const { id, rolloutId, parentId, version, start } = root.header;
  const threads = parts.map((part) => part.thread);
  const tokens = joined(parts.map((part) => part.turns)).reduce(
    (all, turn) => sum(all, turn.tokens),
    NO_TOKENS,
  );
  const end = threads.reduce((latest, { lastTime }) => Math.max(latest, lastTime ?? 0), 0);
  return {
    id: rolloutId,
    key: parentId ? 'codex:subagent' : 'codex',
    title: parentId ? 'Codex subagent' : 'Codex session',
    ...verdictOf(root),
    producer: { name: 'Codex CLI', version },
    traceId: id,
    start,
    duration: elapsed(start, end || undefined),
    usage: usageOf(tokens),
    sources: [...new Set(threads.map(({ header }) => header.source.path))],
    evidence: describeSession(root, threads, tokens),
    steps: joined(parts.map((part) => draftSteps(part, root, isLast))),
    transitions: [],
    stops: [],
    decisions: [],
    prompts: joined(threads.map((thread) => thread.prompts)),
    log: { agent: 'codex', cwd: root.cwd, loads: threads.flatMap((thread) => thread.loads) },
  };
}

/** Many times faster than `flat` on long lists. */
function joined<T>(lists: readonly T[][]): T[] {
  const items: T[] = [];
  for (const list of lists) for (const item of list) items.push(item);
  return items;
}

function describeSession(root: Thread, threads: readonly Thread[], tokens: Tokens): Evidence[] {
  const models = new Set(threads.flatMap((thread) => [...thread.models]));
  const entries = present([
    marked('setting', optionalFact('Model', [...models].join(', '))),
    optionalFact('Started from', root.header.originator),
    marked('setting', optionalFact('Approval policy', root.approvalPolicy)),
    marked('setting', optionalFact('Sandbox', root.sandbox)),
    optionalFact('Subagent of', root.header.parentId),
    optionalFact('Forked from', root.header.forkedFromId),
    marked('volatile', optionalFact('Cached input tokens', usageOf(tokens) && formatCount(tokens.cached))),
  ]);
  return entries.length === 0 ? [] : [facts('Session', entries)];
}

function draftSteps({ thread, parent, turns, steps }: Part, root: Thread, isLast: boolean): Step[] {
  const spawnCall = parent?.spawnCalls.get(thread.header.id);
  const standIn = parent && !spawnCall ? standInForSpawn(thread, parent) : undefined;
  const rootId = (spawnCall ?? standIn)?.id;
  let turnsDrafted = 0;
  const drafts = steps.map((step, index) => {
    let draft = turns[turnsDrafted]?.step === step ? draftTurn(turns[turnsDrafted++]!) : step;
    if (draft.parentId === undefined && rootId !== undefined) draft = withFields(draft, { parentId: rootId });
    if (thread.unansweredCalls.has(step)) draft = { ...draft, summary: summaryOf(step.summary, 'no result') };
    if (draft.files && thread.cwd !== root.cwd)
      draft = { ...draft, files: draft.files.map((file) => locate(root.cwd, thread.cwd, file)) };
    return isLast ? draft : thread.copies.of(draft, index);
  });
  return standIn ? [standIn, ...drafts] : drafts;
}

function draftTurn(turn: Turn): Step {
  const { step, error, tokens } = turn;
  return withFields(step, {
    status: statusOf(turn),
    message: error?.message,
    usage: usageOf(tokens),
    evidence: error ? [{ type: 'error', title: 'Error', ...error }, ...step.evidence] : step.evidence,
  });
}

/** For a subagent that no logged call names, such as one that Codex started by itself. */
function standInForSpawn({ header, lastTime, turns }: Thread, parent: Thread): Step {
  const { rolloutId, start, source } = header;
  const lastId = turns.at(-1)?.loggedId;
  const turn = parent.turns.findLast(
    ({ step, loggedId }) =>
      (step.start ?? 0) <= (start ?? Infinity) || (lastId !== undefined && loggedId === lastId),
  );
  return {
    id: rolloutId.replace('sha256:', ''),
    parentId: turn?.step.id,
    key: 'subagent',
    name: 'Subagent',
    kind: 'step',
    type: 'subagent',
    status: 'ok',
    start,
    duration: elapsed(start, lastTime),
    source,
    evidence: [],
  };
}

/** A subagent given alone keeps the history that it copied, which stops in the turn that started it. */
function spawningTurnIn({ thread, parent, turns }: Part): Step | undefined {
  if (parent || !thread.holdsParentHistory) return undefined;
  return turns.slice(0, -1).find((turn) => !hasEnded(turn))?.step;
}

function remarksOf(part: Part, givenIds: ReadonlySet<string>): Remark[] {
  const { thread, turns, steps } = part;
  const spawning = spawningTurnIn(part);
  const { path } = thread.header.source;
  const loss = ({ source }: Step, message: string): Remark => ({
    path,
    problem: { code: 'missing-end', message, line: source?.line },
  });
  const absent = [...thread.spawnCalls.keys()].filter((id) => !givenIds.has(id)).length;
  const note = `The work of ${plural(absent, 'subagent')} is not shown: each has a rollout of its own, which was not given.`;
  return [
    ...turns
      .filter((turn) => !hasEnded(turn) && turn.step !== spawning)
      .map(({ step }) => loss(step, `${step.name} has no recorded end.`)),
    ...steps
      .filter((step) => thread.unansweredCalls.has(step) && step.parentId !== spawning?.id)
      .map((step) => loss(step, 'A tool call has no recorded result.')),
    ...thread.strayResults.map(({ line }): Remark => ({
      path,
      problem: { code: 'missing-start', message: 'A tool result has no call.', line },
    })),
    ...(thread.header.hasBase ? [{ path, note: CONTINUES }] : []),
    ...(absent > 0 ? [{ path, note }] : []),
  ];
}
