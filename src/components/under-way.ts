import { createContext } from 'preact';
import type { Run } from '../model/report.ts';

/** The runs that may still be going. Only a page that hears from its server can say so of any. */
export const UnderWay = createContext<ReadonlySet<Run>>(new Set());

/** The run that a served page has last seen grow. It has the headline, however badly an older one stands. */
export const Growing = createContext<Run | undefined>(undefined);
