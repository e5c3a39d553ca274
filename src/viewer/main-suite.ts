import { App } from './App.tsx';
import { start } from './start.tsx';
import { withSuite } from './suite/with-suite.tsx';

start(withSuite(App));
