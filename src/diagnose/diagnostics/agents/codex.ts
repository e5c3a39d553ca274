import type { Rule } from '../rule.ts';
import { notices } from './notice.ts';

export const CODEX: Rule[] = [
  ...notices('bad-call', [
    /unsupported (?:custom tool )?call: [\w.-]+/,
    /failed to parse function arguments(?:: (?:missing|unknown) field `\w+`)?/,
    /apply_patch verification failed: invalid (?:patch|hunk(?: at line \d+)?)/,
  ]),
  ...notices('edit-mismatch', [
    /(?:apply_patch verification failed: )?Failed to (?:find (?:expected lines in [^\s:]+|context)|read file to update [^\s:]+)/,
  ]),
  {
    // A rule's refusal quotes the whole command before its reason.
    line: /^[\w ]{0,30}(?:failed|error)\b.*\bRejected\((?:\\?"(?<quote>`.*` )?(?<message>[^"`\\]+)\\?"\))?/,
    rejection: 'denied',
    read: ({ quote, message }) => ({
      message: message && !quote ? message : `The command was ${message ?? 'rejected'}`,
    }),
  },
  ...notices('denied', [
    /[\w ]{0,40}(?:approval request failed|rejected by user)/,
    /patch rejected(?:: [a-z ;]+)?/,
    /approval policy is \w+; reject command/,
    /This action was rejected due to [a-z ]+/,
    /user (?:rejected|cancelled) MCP tool call/,
  ]),
  ...notices(undefined, [
    /[\w ]{0,30}aborted by user/,
    /command timed out after \d+ milliseconds/,
    /failed in sandbox/,
    /(?:execution error|write_stdin failed|collab \w+ failed): [\w ]+/,
    /Agent depth limit reached|agent with id \S+ not found|unable to locate image/,
    /image path (?<quote>`.*` )is not a file/,
    /tool call error: (?:tool call failed for `[\w./-]+`|[a-z ]+)/,
    /apply_patch verification failed/,
  ]),
];
