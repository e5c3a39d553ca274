import { createContext, type ComponentChildren } from 'preact';
import type { Run } from '../../model/report.ts';

/** Adds to the inspector of a step. Only the full viewer supplies it, so the small one stays small. */
export const StepExtras = createContext<(run: Run, step: number) => ComponentChildren>(() => null);
