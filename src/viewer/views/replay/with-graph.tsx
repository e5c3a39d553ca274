import type { FunctionComponent } from 'preact';
import type { RootProps } from '../../start.tsx';
import { GraphView } from './graph-view.ts';
import { Graph } from './Graph.tsx';

export function withGraph(Root: FunctionComponent<RootProps>): FunctionComponent<RootProps> {
  return (props) => (
    <GraphView.Provider value={Graph}>
      <Root {...props} />
    </GraphView.Provider>
  );
}
