import { append } from '../../common/collections.ts';
import type { Step } from '../../model/report.ts';
import { withFields } from '../step-copies.ts';
import type { Delegation, Session } from './session.ts';
import { extend, STATUS_BY_STANDING, type Thread } from './thread.ts';

/** Requests that Claude Code makes for itself are logged like subagents, under an id that tells their purpose. */
const SIDE_REQUEST =
  /^a(compact|prompt_suggestion|side_question|agent_summary|session_memory|extract_memories|auto_dream|speculation)-/;
const WORKFLOW_FOLDER = /\/workflows\/([^/]+)\/[^/]+$/;

/** The call that started each subagent: by its meta file, else by the call's result, else by its prompt. */
export function linkSubagents(
  { subagents, delegations }: Session,
  toolUseIdByAgent: ReadonlyMap<string, string>,
): Map<Thread, Delegation> {
  const byToolUseId = new Map(delegations.map((call) => [call.toolUseId, call]));
  // A subagent that is resumed belongs to the first call that names it.
  const byAgentId = new Map(delegations.toReversed().map((call) => [call.agentId, call]));
  const links = new Map<Thread, Delegation>();
  for (const [agentId, thread] of subagents) {
    const call = byToolUseId.get(toolUseIdByAgent.get(agentId) ?? '') ?? byAgentId.get(agentId);
    if (call) links.set(thread, call);
  }

  const linked = new Set(links.values());
  const freeByPrompt = new Map<string | undefined, Delegation[]>();
  for (const call of delegations.toReversed()) {
    if (linked.has(call) || call.agentId !== undefined || call.prompt === undefined) continue;
    append(freeByPrompt, call.prompt, call);
  }
  for (const thread of subagents.values()) {
    const free = (!links.has(thread) && freeByPrompt.get(thread.task)) || [];
    // A call that was denied or invalid started nothing, and its retry has the same prompt.
    while (free.length > 1 && ['refused', 'failed'].includes(free.at(-1)!.step.status)) free.pop();
    const call = free.pop();
    if (call) links.set(thread, call);
  }
  return links;
}

/** All the session's steps, with each subagent's under its call. */
export function joinedSteps(session: Session, links: ReadonlyMap<Thread, Delegation>): Step[] {
  const starters = new Set([...links.values()].map(({ step }) => step));
  for (const { step, agentId } of session.delegations) if (agentId !== undefined) starters.add(step);
  const typed = (step: Step): Step =>
    step.kind === 'call' && starters.has(step) ? withFields(step, { type: 'subagent' }) : step;

  const steps = session.main.steps.map(typed);
  const threads = [...session.subagents.values()].filter((thread) => thread.steps.length > 0);
  for (const thread of threads.sort((a, b) => (a.steps[0]!.start ?? 0) - (b.steps[0]!.start ?? 0))) {
    const parent = links.get(thread)?.step ?? standIn(thread, session);
    if (!links.has(thread)) steps.push(parent);
    for (const step of thread.steps) steps.push(withFields(typed(step), { parentId: parent.id }));
  }
  return steps;
}

/** Some versions send these at every start, also under the id of a session that is then never used. */
export function isWarmUp({ task }: Thread): boolean {
  return task === 'Warmup';
}

/** Holds the work of a subagent that has no call of its own in the log. */
function standIn(thread: Thread, { workflows }: Session): Step {
  const { agentId = '', standing = 'waiting', steps } = thread;
  const { source } = steps[0]!;
  // Its first response is timed from its task, which is logged before its instructions.
  const { start } = steps.find(({ type }) => type === 'model') ?? steps[0]!;
  const workflow = workflows.get(WORKFLOW_FOLDER.exec(source?.path ?? '')?.[1] ?? '');
  const purpose = isWarmUp(thread) ? 'warm-up' : SIDE_REQUEST.exec(agentId)?.[1]!.replace('_', ' ');
  const step: Step = {
    id: `subagent-${agentId}`,
    parentId: workflow?.id,
    key: purpose ? 'side request' : 'subagent',
    name: purpose ? 'Side request' : 'Subagent',
    kind: 'step',
    type: 'subagent',
    status: STATUS_BY_STANDING[standing],
    summary: workflow ? undefined : (purpose ?? 'its call was not found'),
    start,
    source,
    evidence: [],
  };
  const last = steps.at(-1)!;
  if (last.start !== undefined) extend(step, last.start + (last.duration ?? 0));
  return step;
}
