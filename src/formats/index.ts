import { agbrowse } from './agbrowse/index.ts';
import { claudeCode } from './claude-code/index.ts';
import { codex } from './codex/index.ts';
import { context } from './context/index.ts';
import type { Format } from './format.ts';
import { governed } from './governed/index.ts';
import { messages } from './messages/index.ts';
import { otlp } from './otlp/index.ts';
import { sweAgent } from './swe-agent/index.ts';
import { tau } from './tau/index.ts';

/** Asked in this order. The last two are the least distinctive. */
export const FORMATS: readonly Format[] = [
  context,
  governed,
  claudeCode,
  codex,
  otlp,
  sweAgent,
  tau,
  agbrowse,
  messages,
];
