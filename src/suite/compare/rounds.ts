/* Some frameworks put a span around each response and its calls: "step 1", "step 2". The work is what lies inside. */
import { groupBy } from '../../common/collections.ts';
import type { Run, Step } from '../../model/report.ts';

/** Those of sibling spans with one key and a response each, among which a tool is called. */
export function keysOfRounds({ steps }: Run): string[] {
  const asking = new Set(steps.filter(({ type }) => type === 'model').map(({ parentId }) => parentId));
  const candidates = steps.filter((step) => mayBeRound(step) && asking.has(step.id));
  return [...groupBy(candidates, ({ parentId, key }) => `${parentId} ${key}`).values()]
    .filter((alike) => alike.length > 1 && alike.some(({ span }) => span?.toolCalls))
    .map(([first]) => first!.key);
}

/** A response takes the name of its round. A round stays if nothing in it tells why it is not ok. */
export function withoutRounds(run: Run, keys: ReadonlySet<string>): Run {
  const explained = new Set(
    run.steps.filter(({ status }) => status !== 'ok').map(({ parentId }) => parentId),
  );
  const rounds = new Map<string | undefined, Step>();
  const steps = run.steps.flatMap((step): Step[] => {
    const round = rounds.get(step.parentId);
    const name = round && step.type === 'model' ? `${round.name} › ${step.name}` : step.name;
    const lifted = round ? { ...step, name, parentId: round.parentId } : step;
    if (!mayBeRound(step) || !keys.has(step.key) || (step.status !== 'ok' && !explained.has(step.id)))
      return [lifted];
    rounds.set(step.id, lifted);
    return [];
  });
  return { ...run, steps };
}

function mayBeRound({ kind, type, parentId, span }: Step): boolean {
  return kind === 'span' && type === undefined && parentId !== undefined && span?.agentName === undefined;
}
