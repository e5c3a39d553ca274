/*
 * Front matter is often not valid YAML, and agents forgive different faults. A bare glob in a list scopes
 * a Cursor rule, but leaves a Claude rule unscoped (C8), so one repair cannot serve both.
 */
import { parseDocument } from 'yaml';

interface ParsedYaml {
  values: Record<string, unknown>;
  brokenLine?: number;
}

/** Accepts a bare glob, or a description with a colon in it, as a key's value or in a list. */
export function parseLeniently(lines: readonly string[]): ParsedYaml {
  return parseOrRepair(lines, (line) => {
    const [, lead, value] = /^([\w-]+:\s+|\s*-\s+)(\S.*)$/.exec(line.trimEnd()) ?? [];
    if (value === undefined) return line;
    const isUnclosed = /^["']|^\[[^\]]*$|^\{[^}]*$/.test(value);
    return isUnclosed || isValid(line) ? line : lead + JSON.stringify(value);
  });
}

/** The first --- ends it, even inside a line. Tabs and a key's bare value are repaired, but no list item. */
export function parseAsClaude(lines: readonly string[]): ParsedYaml {
  return parseOrRepair(lines.join('\n').split('---')[0]!.split('\n'), (line) => {
    const [, lead, value] = /^([A-Za-z_-]+:\s+)(\S.*)$/.exec(line) ?? [];
    if (value === undefined) return line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length));
    const isWhole = /^["'[]/.test(value) && isValid(line);
    const isKept = isWhole || /^(["']).*\1$/.test(value) || !/[{}[\]*&#!|>%@`]|: /.test(value);
    return isKept ? line : lead + JSON.stringify(value);
  });
}

function parseOrRepair(lines: readonly string[], repair: (line: string) => string): ParsedYaml {
  const parsed = parseYaml(lines);
  return parsed.brokenLine === undefined ? parsed : parseYaml(lines.map(repair));
}

function isValid(line: string): boolean {
  return parseYaml([line]).brokenLine === undefined;
}

function parseYaml(lines: readonly string[]): ParsedYaml {
  try {
    const text = lines.join('\n');
    const document = parseDocument(text, { uniqueKeys: false, logLevel: 'silent', prettyErrors: false });
    const [error] = document.errors;
    if (error) return { values: {}, brokenLine: text.slice(0, error.pos[0]).split('\n').length };
    return { values: Object(document.toJS()) };
  } catch {
    // An alias without an anchor, which is how YAML reads `*.ts`.
    return { values: {}, brokenLine: Math.max(1, lines.findIndex((line) => /[-:,[]\s*\*/.test(line)) + 1) };
  }
}
