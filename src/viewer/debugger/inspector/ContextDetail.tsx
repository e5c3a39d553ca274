import type { JSX } from 'preact';
import { AGENTS } from '../../../instructions/agents/index.ts';
import type { Provenance } from '../../../instructions/resolution.ts';
import { useDebugger } from '../state.ts';
import { ProvenanceMark } from '../parts/labels.tsx';
import { PROVENANCE_MEANINGS } from '../wording.ts';
import { Facts } from './Facts.tsx';

export function ContextDetail(): JSX.Element {
  const { agent, workdir, target, command } = useDebugger().context;
  return (
    <>
      <h3>Context</h3>
      <Facts
        of={{
          Agent: AGENTS[agent].label,
          [AGENTS[agent].evidence === 'observed' ? 'Checked against' : 'Documented for']:
            AGENTS[agent].checkedVersion,
          Workdir: workdir === '.' ? 'the root' : <code>{workdir}</code>,
          'Target path': target ? <code>{target}</code> : 'none',
          Command: command ? <code>{command}</code> : 'none',
        }}
      />
    </>
  );
}

export function Guide(): JSX.Element {
  return (
    <>
      <p class="aside">
        Choose a file, a line or an edge to see why it reaches the model, or why it does not.
      </p>
      <h3>How each step is known</h3>
      <dl class="facts-table">
        {(Object.keys(PROVENANCE_MEANINGS) as Provenance[]).map((provenance) => (
          <div>
            <dt>
              <ProvenanceMark of={provenance} />
            </dt>
            <dd>{PROVENANCE_MEANINGS[provenance]}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}
