/* Clients of servers and databases. */
import type { Rule } from '../rule.ts';

export const CLIENTS: Rule[] = [
  {
    line: /^(?<message>curl: \(\d+\) .+|ssh: (?:connect to host|Could not resolve hostname) .+|wget: unable to resolve .+)/,
  },
  { line: /^\S+: (?<message>Permission denied \([a-z,-]+\))\.$/ },
  { line: /^(?:docker: )?(?<message>Cannot connect to the Docker daemon|Error response from daemon: .+)/ },
  { line: /^gh: (?<message>.+ \(HTTP \d{3}\))$/ },
  { line: /^psql: error: (?<message>.+)/ },
  // PostgreSQL puts two spaces after the level. Its DETAIL lines hold rows.
  { line: /^(?:psql:(?<file>[^\s:]+):(?<line>\d+): )?(?:ERROR|FATAL): {2}(?<message>\S.*)/ },
  { line: /^(?<code>ERROR \d{4}) \(\w{5}\)(?: at line \d+)?: (?<message>.+)/ },
  { line: /^(?:(?:Parse|Runtime) error(?: near line \d+)?:|Error: (?:in prepare|stepping),) (?<message>.+)/ },
  { line: /^\(error\) (?<code>[A-Z]+) (?<message>.+)/ },
];
