import type { JSX } from 'preact';
import { ContentView } from '../components/EvidenceList.tsx';
import { leadingRun } from '../report/outcome.ts';
import type { Run } from '../model/report.ts';
import { App } from './App.tsx';
import { Debugger } from './debugger/Debugger.tsx';
import { StepExtras } from './inspector/step-extras.ts';
import { RichContent } from './rich/RichContent.tsx';
import { InForce } from './session/InForce.tsx';
import { addressOfSession, historyOf } from './session/sessions.ts';
import { Tabs } from './shared/Tabs.tsx';
import type { RootProps } from './start.tsx';
import { GraphView } from './views/replay/graph-view.ts';
import { Graph } from './views/replay/Graph.tsx';

const TABS = { trace: 'Trace', instructions: 'Instructions' };
type Tab = keyof typeof TABS;

export function FullApp(props: RootProps): JSX.Element {
  return (
    <ContentView.Provider value={RichContent}>
      <GraphView.Provider value={Graph}>
        <Parts {...props} />
      </GraphView.Provider>
    </ContentView.Provider>
  );
}

/** The trace viewer and the instruction debugger, as tabs where a report has both. */
function Parts(props: RootProps): JSX.Element {
  const { store, address, navigate } = props;
  const { instructions, runs } = store.report;
  if (!instructions) return <App {...props} />;

  const run = store.runById(address.run) ?? leadingRun(runs);
  const tab: Tab = address.tab === 'instructions' || !run ? 'instructions' : 'trace';
  const inForce = (shown: Run, step: number): JSX.Element | undefined => {
    const history = historyOf(shown, instructions.snapshot);
    return history && <InForce {...{ history, step, navigate }} />;
  };
  return (
    <StepExtras.Provider value={inForce}>
      {run && (
        <div class="report-tabs">
          <Tabs
            label="Part of the report"
            idPrefix="part"
            controls="part"
            titles={TABS}
            selected={tab}
            onSelect={(next) => navigate({ tab: next })}
          />
          {tab === 'trace' && (
            <button onClick={() => navigate({ tab: 'instructions', ...addressOfSession(run.id) })}>
              Debug instructions
            </button>
          )}
        </div>
      )}
      <div id="part" role={run && 'tabpanel'} aria-labelledby={run && `part-${tab}`}>
        {tab === 'trace' ? <App {...props} /> : <Debugger {...{ instructions, runs, address, navigate }} />}
      </div>
    </StepExtras.Provider>
  );
}
