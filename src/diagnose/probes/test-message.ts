import { anyOf } from './text.ts';

/** How the clients of model providers begin their errors. */
const PROVIDER_ERROR = anyOf`
  ^(?:openai|anthropic|litellm|groq|mistralai|google\.genai)\.(?:\w+\.)*(?:API\w*|RateLimit|Authentication|InternalServer|ServiceUnavailable|Overloaded|Server)Error\b
  ^(?:AI_(?:APICall|Retry)Error|API (?:call )?[eE]rror: \d{3})\b
  ^[^\n]{0,40}\b(?:429|5\d\d)\b.{0,80}\b(?:rate_limit_(?:error|exceeded)|overloaded_error|insufficient_quota)\b`;

export function isProviderError(message = ''): boolean {
  return PROVIDER_ERROR.test(message.slice(0, 500));
}
