import { createContext, type JSX } from 'preact';
import type { Run } from '../../model/report.ts';

/** The verdict on the selected run, in a page whose own verdict is on a whole suite. */
export const AboveRun = createContext<((run: Run) => JSX.Element) | undefined>(undefined);
