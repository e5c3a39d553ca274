import { FullApp } from './FullApp.tsx';
import { start } from './start.tsx';
import { withSuite } from './suite/with-suite.tsx';

start(withSuite(FullApp));
