import { createContext, type ComponentChildren } from 'preact';

/** What a served page adds to the debugger. */
export const DebuggerExtras = createContext<{
  mark?: ComponentChildren;
  actionAt?: (path: string, line: number | undefined) => ComponentChildren;
}>({});
