import type { TurnEnd } from '../conversation/types.ts';

/** The exceptions of the clients of models. */
const PROVIDER_ERROR =
  /API|^Api|Server|Service|Gateway|Timeout$|RateLimit|Authentication|BadRequest|^NotFound|PermissionDenied/;
/** The clients of sandboxes give their exceptions the same names. */
const SANDBOX = /\b(?:Daytona|Modal\b|E2B|Docker|[Ss]andbox)/;
/** What tenacity raises once it has tried often enough. */
const RETRIED = /^RetryError\[.* raised (\w+)>\]/;

/** How a run ended, from the class of the Python exception that ended it. */
export function endOfException(raised: string, message: string): TurnEnd {
  const name = RETRIED.exec(message)?.[1] ?? raised;
  if (/^Context(?:Window|Length)Exceeded/.test(name)) return { how: 'limit', limit: 'context' };
  if (/^Output(?:Length|Token)Exceeded/.test(name)) return { how: 'limit', limit: 'tokens' };
  if (name === 'ContentPolicyViolationError') return { how: 'filtered' };
  if (/^(?:(?:Keyboard|User)Interrupt|CancelledError)/.test(name)) return { how: 'interrupted' };
  const isProviders = PROVIDER_ERROR.test(name) && !SANDBOX.test(`${name} ${message}`);
  return { how: isProviders ? 'error' : 'crash', code: name, message: message || name };
}
