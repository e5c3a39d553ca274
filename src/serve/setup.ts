import type { HttpBindings } from '@hono/node-server';
import type { Context, Hono } from 'hono';
import type { ReadOptions } from '../load/options.ts';
import type { EditorName } from './editors.ts';

export interface Setup {
  paths: readonly string[];
  /** As the report command would get them. */
  options: ReadOptions;
  /** Unlike in a report, `home` is there unless the user said no. */
  project?: { root: string; home?: string };
  port: number;
  editor: EditorName;
  /** Masks the line, and shows it to whoever started the server. */
  warn: (line: string) => void;
}

export type Routes = Hono<{ Bindings: HttpBindings }>;
export type Call = Context<{ Bindings: HttpBindings }>;
