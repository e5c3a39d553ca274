import type { AgentName } from '../model/snapshot.ts';

export const AGENT_NAMES: readonly AgentName[] = ['claude', 'codex', 'gemini', 'cursor', 'copilot'];
