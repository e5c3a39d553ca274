import { App } from './App.tsx';
import { start } from './start.tsx';
import { withGraph } from './views/replay/with-graph.tsx';

start(withGraph(App));
