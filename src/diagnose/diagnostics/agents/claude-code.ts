import type { Rule } from '../rule.ts';
import { notices } from './notice.ts';

export const CLAUDE_CODE: Rule[] = [
  {
    line: /^(?:<tool_use_error>)?(?<code>InputValidationError): (?<message>\S+ failed)?/,
    rejection: 'bad-call',
    read: (_, { below }) => ({ ...below.first(1).take(/^(?<message>(?:The|An) [a-z ]*parameter `[^<]+)/) }),
  },
  ...notices('bad-call', [
    /No such tool available: [\w.-]+/,
    /Agent type '[^']+' not found/,
    /Unknown (?:skill|slash command): [\w:-]+/,
  ]),
  ...notices('edit-mismatch', [
    /String to replace not found in file\./,
    /Found \d+ matches of the string to replace/,
    /No changes to make/,
    /File has (?:not been read yet|been (?:unexpectedly )?modified(?: since read)?)/,
  ]),
  ...notices('denied', [
    /The user doesn't want to [a-z ]+\./,
    /Permission to use \S+(?<quote> with command .*?)(?: has been denied|$)/,
    /Permission (?:to (?:use|read|edit) \S+|for this (?:tool use|action)) (?:was|has been) denied/,
    /Claude requested permissions to (?:use|read from|write to|edit) [^\s,]+/,
    /PreToolUse:\S+ hook error|\S+ operation blocked by hook/,
    /File is (?:in a directory that is|covered by a) [\w ]+ permission settings/,
    /This (?:Bash )?command (?:requires approval|contains multiple operations)/,
    /(?:Command|Compound commands?|jq command) (?:contains|appears to be|uses|accesses|writes to|with) [\w -]+/,
    /\w+(?<quote> (?:in|to|from) '[^']*') was blocked/,
    /Output redirection(?<quote> to '[^']*') was blocked/,
    /Dangerous \w+ operation detected/,
  ]),
  ...notices(undefined, [
    /(?:File|Path|Directory) does not exist/,
    /File content \([\w. ]+\) exceeds maximum allowed (?:size|tokens) \(\w+\)/,
    /Sibling tool call errored|Cancelled: parallel tool call [\w-]+/,
    /Command timed out after [\dhms. ]*[hms]\b/,
    /Request failed with status code \d+/,
    /\[Request interrupted by user[a-z ]*\]/,
  ]),
  // The tags mark the text as Claude Code's own. A colon or a quotation mark may begin a quote.
  { line: /^<tool_use_error>(?:Error: )?(?<message>[^<:"`]+)/, only: 'first' },
];
