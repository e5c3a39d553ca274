import type { Diagnostic } from '../../model/snapshot.ts';

const kind = (severity: Diagnostic['severity'], description: string): DiagnosticKind => ({
  severity,
  description,
});

interface DiagnosticKind {
  severity: Diagnostic['severity'];
  description: string;
}

/** Errors are for what certainly loses text or breaks an import. */
export const DIAGNOSTIC_KINDS = {
  'missing-import': kind('error', 'An import names a file that does not exist.'),
  'broken-import': kind('error', 'An import names a real file in a way that the agent does not read.'),
  'import-too-deep': kind('error', "An import lies past the agent's depth limit."),
  'over-budget': kind('error', "Text is cut or dropped by the agent's size limit."),
  'switched-off': kind('error', "A personal or empty file switches off the team's."),
  'broken-syntax': kind('warning', 'Front matter or settings cannot be read.'),
  'broken-symlink': kind('warning', 'An instruction file is a symlink that leads nowhere.'),
  unreadable: kind('warning', 'A file cannot be opened, or is not UTF-8 text.'),
  'limit-reached': kind('warning', 'A limit of this tool left something unchecked.'),
  'refused-import': kind('warning', 'The agent refuses an import for its place or type.'),
  'import-cycle': kind('warning', 'Files import each other.'),
  'near-miss': kind('warning', 'A file has nearly the name or place that an agent reads.'),
  'ignored-key': kind('warning', 'A front-matter key means nothing to this agent.'),
  'unmatched-glob': kind('warning', "A rule's glob matches no file."),
  shadowed: kind('warning', 'Another file at the same scope replaces this one.'),
  'never-active': kind('warning', 'A file is discovered, but sent in no context.'),
  'agent-gap': kind('warning', 'A file that agents share does not reach one of them.'),
  'broken-link': kind('warning', 'A link leads to no file.'),
  'moved-path': kind('warning', 'A path in prose names a file that lies elsewhere.'),
  'missing-path': kind('note', 'A path in prose names nothing in the project.'),
  'one-agent-only': kind('note', 'Some instructions have no counterpart for another agent in use.'),
  'duplicate-file': kind('note', 'Two files that are sent together have the same text.'),
  'same-heading': kind('note', 'Sections with one heading differ, and neither takes precedence.'),
  'reference-cycle': kind('note', 'Files do nothing but point to each other.'),
  'incomplete-list': kind('note', 'A list of nested instruction files leaves some out.'),
  'duplicate-id': kind('note', 'An id in a comment is used twice.'),
};

export interface DiagnosticDraft extends Omit<Diagnostic, 'code' | 'severity'> {
  code: keyof typeof DIAGNOSTIC_KINDS;
}
