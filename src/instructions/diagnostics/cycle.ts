import { groupBy } from '../../common/collections.ts';
import type { InstructionFile } from '../../model/snapshot.ts';
import { cycleGroups } from '../walks.ts';
import type { DiagnosticDraft } from './kinds.ts';
import { listSome } from './list-some.ts';
import type { CheckedProject } from './project.ts';

const POINTER_BYTES = 200;

interface Step {
  path: string;
  line?: number;
  to: string;
}

export function* findCycles({ views, proseFiles }: CheckedProject): Iterable<DiagnosticDraft> {
  for (const { agent, links } of views) {
    const steps = links.flatMap(({ relation, from, to }) =>
      relation === 'includes' && 'path' in from ? [{ ...from, to }] : [],
    );
    for (const { step, members } of cyclesOf(steps)) {
      const message = members.length > 1 ? `${listSome(members)} import each other.` : 'It imports itself.';
      const fix = `Remove the import of ${step.to}.`;
      yield { code: 'import-cycle', path: step.path, line: step.line, message, fix, agents: [agent] };
    }
  }

  // Pages that link back to each other are normal. It is a defect only where none of them says anything.
  const steps = proseFiles
    .filter(isPointer)
    .flatMap(({ path, references }) =>
      references.flatMap(({ line, target = path }) => (target === path ? [] : [{ path, line, to: target }])),
    );
  for (const { step, members } of cyclesOf(steps)) {
    const message = `${listSome(members)} only point to each other.`;
    yield {
      code: 'reference-cycle',
      path: step.path,
      line: step.line,
      message,
      fix: 'Put the instructions in one of them.',
    };
  }
}

function isPointer({ bytes, spans, references }: InstructionFile): boolean {
  return (
    bytes <= POINTER_BYTES &&
    spans.filter(({ kind }) => kind !== 'heading').length === 1 &&
    references.length === 1
  );
}

/** Each knot of files once, with a step that leads back to the file at which `steps` enter it. */
function cyclesOf(steps: readonly Step[]): { step: Step; members: string[] }[] {
  const outgoing = groupBy(steps, ({ path }) => path);
  const incoming = groupBy(steps, ({ to }) => to);
  const groups = cycleGroups(
    [...outgoing.keys(), ...incoming.keys()],
    (path) => outgoing.get(path)?.map(({ to }) => to) ?? [],
    (to) => incoming.get(to)?.map(({ path }) => path) ?? [],
  );
  const groupOf = new Map(groups.flatMap((group) => [...group].map((path) => [path, group] as const)));
  return [...groupBy(outgoing.keys(), (path) => groupOf.get(path)!)].flatMap(([members, [first]]) => {
    const step = incoming.get(first)?.find(({ path }) => members.has(path));
    return step ? [{ step, members: [...members].sort() }] : [];
  });
}
