import type { TurnEnd } from '../conversation/types.ts';

/** The exceptions of the clients of models. */
const PROVIDER_ERROR =
  /API|^Api|Server|Service|Gateway|Timeout$|RateLimit|Authentication|BadRequest|^NotFound|PermissionDenied/;

/** How a run ended, from the class of the Python exception that ended it. */
export function endOfException(name: string, message: string): TurnEnd {
  if (/^Context(?:Window|Length)Exceeded/.test(name)) return { how: 'limit', limit: 'context' };
  if (/^Output(?:Length|Token)Exceeded/.test(name)) return { how: 'limit', limit: 'tokens' };
  if (name === 'ContentPolicyViolationError') return { how: 'filtered' };
  if (/^(?:(?:Keyboard|User)Interrupt|CancelledError)/.test(name)) return { how: 'interrupted' };
  return { how: PROVIDER_ERROR.test(name) ? 'error' : 'crash', code: name, message: message || name };
}
