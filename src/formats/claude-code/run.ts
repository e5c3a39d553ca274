import type { Remark } from '../../input/source-log.ts';
import type { DraftRun } from '../../model/draft.ts';
import { compareText, depthFirst } from '../../report/order.ts';
import type { ProblemCode } from '../../report/problems.ts';
import type { Location, Step, Usage } from '../../model/report.ts';
import { formatCount } from '../../common/units.ts';
import { facts, marked, optionalFact } from '../facts.ts';
import { withFields } from '../step-copies.ts';
import type { Delegation, Session } from './session.ts';
import { isWarmUp, joinedSteps, linkSubagents } from './subagents.ts';
import type { Thread } from './thread.ts';
import { verdictOn } from './verdict.ts';

export function draftSession(
  session: Session,
  toolUseIdByAgent: ReadonlyMap<string, string>,
  isLast: boolean,
): { run?: DraftRun; remarks: Remark[] } {
  const links = linkSubagents(session, toolUseIdByAgent);
  const steps = depthFirst(joinedSteps(session, links));
  const sources = [...session.paths].sort(compareText);
  const onlyWarmsUp = session.main.steps.length === 0 && [...session.subagents.values()].every(isWarmUp);
  if (steps.length === 0 || onlyWarmsUp)
    return {
      remarks: sources.map((path) => ({ path, note: 'A session with no conversation was left out.' })),
    };

  const { hashedId, start, end, cwd } = session;
  const usage = sumUsage(steps);
  let calls = 0;
  steps.forEach((step, index) => {
    if (!isLast) steps[index] = session.copies.of(step, index);
    if (step.kind === 'call') calls++;
  });
  const run: DraftRun = {
    id: hashedId,
    key: 'claude-code',
    title: 'Claude Code session',
    ...verdictOn(session),
    producer: { name: 'Claude Code', version: session.version },
    traceId: hashedId,
    start,
    duration: start === undefined || end === undefined ? undefined : end - start,
    usage,
    sources,
    evidence: [
      facts('Session', [
        marked('setting', optionalFact('Models', [...session.models].sort(compareText).join(', '))),
        marked('volatile', optionalFact('Tool calls', formatCount(calls))),
        marked('volatile', optionalFact('Cached input tokens', usage && formatCount(session.cachedTokens))),
      ]),
    ],
    steps,
    transitions: [],
    stops: [],
    decisions: [],
    prompts: [...session.prompts],
    log: { agent: 'claude', cwd, loads: [...session.loads] },
  };
  return { run, remarks: lossesOf(session, links) };
}

/** Replaces each turn and subagent by one with the tokens of the responses under it, and returns the total. */
function sumUsage(depthFirstSteps: Step[]): Usage | undefined {
  // Going backwards, the sums that are still open belong to the ancestors of the current step.
  const open: { id: string | undefined; usage: Usage }[] = [];
  for (let index = depthFirstSteps.length - 1; index >= 0; index--) {
    const step = depthFirstSteps[index]!;
    const below = open[open.length - 1]?.id === step.id ? open.pop()!.usage : undefined;
    const usage = step.usage ?? below;
    if (!usage) continue;
    if (!step.usage) depthFirstSteps[index] = withFields(step, { usage });
    const sum = open[open.length - 1];
    if (sum && sum.id === step.parentId) {
      sum.usage.inputTokens += usage.inputTokens;
      sum.usage.outputTokens += usage.outputTokens;
    } else open.push({ id: step.parentId, usage: { ...usage } });
  }
  return open[0]?.usage;
}

function lossesOf(session: Session, links: ReadonlyMap<Thread, Delegation>): Remark[] {
  const { main, openCalls, strayResults, delegations, subagents } = session;
  const remarks: Remark[] = [];
  const add = (at: Location | undefined, code: ProblemCode, message: string): void => {
    if (at) remarks.push({ path: at.path, problem: { code, message, line: at.line } });
  };
  for (const { step } of openCalls.values()) add(step.source, 'missing-end', 'A tool call has no result.');
  if (main.standing === 'waiting' && openCalls.size === 0)
    add(main.steps.at(-1)?.source, 'missing-end', 'The log ends before the model answered.');
  for (const source of strayResults) add(source, 'missing-start', 'A tool result has no call.');
  const open = new Set([...openCalls.values()].map(({ step }) => step));
  for (const [{ standing, steps }, call] of links) {
    if (call.isAnswered && standing === 'waiting' && !steps.some((step) => open.has(step)))
      add((steps.at(-1) ?? call.step).source, 'missing-end', "A subagent's log ends before its answer.");
  }
  const linked = new Set(links.values());
  for (const call of delegations) {
    if (call.agentId !== undefined && !linked.has(call) && !subagents.has(call.agentId))
      add(
        call.step.source,
        'missing-subagent',
        "A subagent's log is missing, and with it its steps and tokens.",
      );
  }
  return remarks;
}
