import { FullApp } from './FullApp.tsx';
import { start } from './start.tsx';

start(FullApp);
