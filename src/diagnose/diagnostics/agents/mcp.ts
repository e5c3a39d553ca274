import type { Rule } from '../rule.ts';
import { notices } from './notice.ts';

export const MCP: Rule[] = [
  // After the name of the tool come its arguments.
  ...notices('bad-call', [
    /MCP error -3260[12]: (?:Input validation error: )?[^:[{]+/,
    /Unknown tool: [\w.-]+/,
    /\d+ validation errors? for \w+/,
  ]),
  ...notices(undefined, [
    /MCP error -?\d+: .+/,
    /Error (?:executing|calling) tool '?[\w.-]+'?: .+/,
    /The tool output limit of [\w ]+ was exceeded/,
  ]),
];
