import { App } from './App.tsx';
import { start } from './start.tsx';
import { withSuite } from './suite/with-suite.tsx';
import { withGraph } from './views/replay/with-graph.tsx';

start(withGraph(withSuite(App)));
