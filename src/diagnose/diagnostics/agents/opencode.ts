import type { Rule } from '../rule.ts';
import { notices } from './notice.ts';

export const OPENCODE: Rule[] = [
  ...notices('bad-call', [
    /The \w+ tool was called with invalid arguments/,
    /The arguments provided to the tool are invalid/,
    /Model tried to call unavailable tool '[\w.-]+'/,
  ]),
  ...notices('edit-mismatch', [
    /oldString not found in content|Could not find oldString in the file|Found multiple matches for oldString/,
    /You must read (?:the )?file \S+ before overwriting it/,
  ]),
  ...notices('denied', [
    /The user (?:has specified a rule which prevents you from using|rejected permission to use) this specific tool call/,
  ]),
  ...notices(undefined, [/Tool execution aborted/]),
];
