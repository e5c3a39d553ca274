import { agbrowse } from './agbrowse/index.ts';
import { claudeCode } from './claude-code/index.ts';
import { codex } from './codex/index.ts';
import { context } from './context/index.ts';
import type { Format } from './format.ts';
import { governed } from './governed/index.ts';
import { otlp } from './otlp/index.ts';

/** Asked in this order. agbrowse is last because its captured output is the least distinctive. */
export const FORMATS: readonly Format[] = [context, governed, claudeCode, codex, otlp, agbrowse];
