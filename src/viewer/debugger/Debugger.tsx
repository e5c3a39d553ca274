import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { Run } from '../../model/report.ts';
import type { Instructions } from '../../model/snapshot.ts';
import type { Address, Navigate } from '../address.ts';
import { useFillWindow } from '../shared/fill-window.ts';
import { DebuggerExtras } from './extras.ts';
import { GraphMode } from './graph/GraphMode.tsx';
import { DebuggerContext, useDebuggerState, type Mode } from './state.ts';
import { Inspector } from './inspector/Inspector.tsx';
import { DiagnosticsMode } from './modes/DiagnosticsMode.tsx';
import { EffectiveMode } from './modes/EffectiveMode.tsx';
import { SearchMode } from './modes/SearchMode.tsx';
import { SourceMode } from './modes/SourceMode.tsx';
import { TraceMode } from './modes/TraceMode.tsx';
import { MissingFile } from './parts/MissingFile.tsx';
import { ContextBar } from './shell/ContextBar.tsx';
import { FileList } from './shell/FileList.tsx';
import { useHeadline } from './shell/headline.tsx';
import { ModeTabs } from './shell/ModeTabs.tsx';

const VIEWS: Record<Mode, () => JSX.Element> = {
  effective: EffectiveMode,
  trace: TraceMode,
  search: SearchMode,
  graph: GraphMode,
  source: SourceMode,
  diagnostics: DiagnosticsMode,
};

interface Props {
  instructions: Instructions;
  runs: readonly Run[];
  address: Address;
  navigate: Navigate;
}

export function Debugger({ instructions, runs, address, navigate }: Props): JSX.Element {
  const state = useDebuggerState(instructions, runs, address, navigate);
  const { mode, document, edge } = state;
  const { mark } = useContext(DebuggerExtras);
  useHeadline(state);
  const View = VIEWS[mode];
  const graphNeedsRoom = mode === 'graph' && !document && !edge;
  return (
    <DebuggerContext.Provider value={state}>
      <div class="workspace debugger" ref={useFillWindow()}>
        <ContextBar runs={runs} />
        {address.file !== undefined && !document && <MissingFile path={address.file} />}
        <div class="panes">
          {mark}
          <FileList />
          <div class="card pane stage">
            <ModeTabs />
            <div class="mode" role="tabpanel" id="mode" aria-labelledby={`mode-${mode}`} tabIndex={-1}>
              <View />
            </div>
          </div>
          {!graphNeedsRoom && <Inspector />}
        </div>
      </div>
    </DebuggerContext.Provider>
  );
}
