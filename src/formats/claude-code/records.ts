/* The records of schemas/claude-code.schema.json, as far as they are read. */
import type { JsonObject } from '../../input/json.ts';
import { validatorFor } from '../../input/validation.ts';

export interface ChainRecord {
  uuid?: string;
  parentUuid?: string | null;
  sessionId?: string;
  timestamp?: string | number;
  version?: string;
  cwd?: string;
  gitBranch?: string;
  isSidechain?: boolean;
  agentId?: string;
}

export interface Block {
  type: string;
  text?: string;
  thinking?: string;
  id?: string;
  name?: string;
  input?: unknown;
  tool_use_id?: string;
  content?: unknown;
  is_error?: boolean;
  source?: unknown;
}

export interface UserRecord extends ChainRecord {
  message: { content: string | Block[] };
  isMeta?: boolean;
  isCompactSummary?: boolean;
  toolUseResult?: unknown;
  toolEndsTurn?: boolean;
  toolCallEnded?: string;
  toolDenialKind?: string;
  permissionDecision?: { decision?: string; source?: string; ruleSource?: string };
}

export interface TokenCounts {
  input_tokens?: number;
  output_tokens?: number;
  cache_read_input_tokens?: number;
  cache_creation_input_tokens?: number;
}

export interface AssistantRecord extends ChainRecord {
  message: {
    id?: string;
    model?: string;
    stop_reason?: string | null;
    usage?: TokenCounts;
    content: string | Block[];
  };
  isApiErrorMessage?: boolean;
  apiErrorStatus?: number;
}

export interface SystemRecord extends ChainRecord {
  subtype?: string;
  error?: unknown;
  retryAttempt?: number;
  maxRetries?: number;
  compactMetadata?: { trigger?: string; preTokens?: number; postTokens?: number; durationMs?: number };
}

export interface AttachmentRecord extends ChainRecord {
  /** Its other fields differ by type, and one name can have several shapes. */
  attachment: JsonObject & { type: string };
}

export const is = {
  user: validatorFor<UserRecord>('claude-code#user'),
  assistant: validatorFor<AssistantRecord>('claude-code#assistant'),
  system: validatorFor<SystemRecord>('claude-code#system'),
  attachment: validatorFor<AttachmentRecord>('claude-code#attachment'),
  subagentMeta: validatorFor<{ toolUseId?: string }>('claude-code#subagentMeta'),
};
