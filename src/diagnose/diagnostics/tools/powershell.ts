/* PowerShell and cmd.exe. */
import type { Rule } from '../rule.ts';

export const POWERSHELL: Rule[] = [
  { line: /^(?:\S+ ?: | +\| )(?<message>The term '[^']+' is not recognized)/, check: 'not-started' },
  { line: /^(?<message>'[^']+' is not recognized as an internal or external command)/, check: 'not-started' },
  {
    line: /^(?:[A-Z][a-z]+-[A-Z]\w+ ?: | +\| )(?<message>(?:Cannot (?:find|bind) |Could not find |Access to the path |A (?:positional )?parameter cannot be found).+)/,
  },
  { line: /^(?: +\| )?(?<message>The token '[^']+' is not a valid statement separator)/ },
  { line: /^(?<message>The system cannot find the (?:path|file) specified|Access is denied)\.$/ },
];
