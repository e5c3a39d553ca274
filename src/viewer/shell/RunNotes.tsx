import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { Decisions } from '../../components/Decisions.tsx';
import { Observations } from '../../components/Observations.tsx';
import { UnderWay } from '../../components/under-way.ts';
import type { Selection } from '../selection.ts';

/** The run's observations and decisions, below its steps. */
export function RunNotes({ selection }: { selection: Selection }): JSX.Element | null {
  const { run, tree } = selection.model;
  const isUnderWay = useContext(UnderWay).has(run);
  const observations = run.observations?.filter(({ code }) => !isUnderWay || code !== 'unfinished-call');
  if (!observations?.length && run.decisions.length === 0) return null;
  return (
    <div class="run-notes" tabIndex={0}>
      <Observations of={observations} onSelect={(id) => selection.selectStep(tree.indexOf(id))} />
      <Decisions of={run.decisions} />
    </div>
  );
}
