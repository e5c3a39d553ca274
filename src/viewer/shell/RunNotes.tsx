import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { Decisions } from '../../components/Decisions.tsx';
import { isTrivia, Observations } from '../../components/Observations.tsx';
import { UnderWay } from '../../components/under-way.ts';
import { findingsOf } from '../../report/shown-outcome.ts';
import type { Selection } from '../selection.ts';

/** The run's notes and decisions, below its steps. Problems and cautions are in its verdict. */
export function RunNotes({ selection }: { selection: Selection }): JSX.Element | null {
  const { run, tree } = selection.model;
  const isUnderWay = useContext(UnderWay).has(run);
  const notes = findingsOf(run, 'note').filter(({ code }) => !isUnderWay || code !== 'unfinished-call');
  if (notes.length + run.decisions.length === 0) return null;
  const trivia = notes.filter(isTrivia);
  const select = (id: string): void => selection.selectStep(tree.indexOf(id));
  return (
    <div class="run-notes" tabIndex={0}>
      <Observations of={notes.filter((note) => !isTrivia(note))} onSelect={select} />
      <Decisions of={run.decisions} />
      {trivia.length > 0 && (
        <details>
          <summary>Time and tokens</summary>
          <Observations of={trivia} onSelect={select} />
        </details>
      )}
    </div>
  );
}
