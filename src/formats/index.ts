import { agbrowse } from './agbrowse/index.ts';
import { claudeCode, claudeStream } from './claude-code/index.ts';
import { codex, codexExec } from './codex/index.ts';
import { context } from './context/index.ts';
import type { Format } from './format.ts';
import { geminiChat, geminiStream } from './gemini/index.ts';
import { governed } from './governed/index.ts';
import { harbor } from './harbor/index.ts';
import { inspect } from './inspect/index.ts';
import { messages } from './messages/index.ts';
import { opencodeExport, opencodeRun } from './opencode/index.ts';
import { otlp } from './otlp/index.ts';
import { promptfoo } from './promptfoo/index.ts';
import { sweAgent } from './swe-agent/index.ts';
import { tau } from './tau/index.ts';

/** Asked in this order. The last two are the least distinctive. */
export const FORMATS: readonly Format[] = [
  context,
  governed,
  claudeCode,
  claudeStream,
  codex,
  codexExec,
  geminiChat,
  geminiStream,
  opencodeExport,
  opencodeRun,
  otlp,
  harbor,
  promptfoo,
  sweAgent,
  tau,
  inspect,
  agbrowse,
  messages,
];
