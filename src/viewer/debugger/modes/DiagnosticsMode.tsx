import type { JSX } from 'preact';
import { describeDiagnostics } from '../../../output/wording/instructions.ts';
import { Paged } from '../../shared/Paged.tsx';
import { useDebugger } from '../state.ts';
import { DiagnosticItem } from '../parts/DiagnosticItem.tsx';

export function DiagnosticsMode(): JSX.Element {
  const { diagnostics } = useDebugger().instructions;
  return (
    <div class="mode-body">
      <h2 class="mode-title">{describeDiagnostics(diagnostics)}</h2>
      <p class="aside">Checked for every agent in use and every folder, whatever the context above.</p>
      <Paged class="entries" items={diagnostics} pageSize={100}>
        {(diagnostic) => <DiagnosticItem of={diagnostic} />}
      </Paged>
    </div>
  );
}
