// What a snapshot records about raw files, so that nothing later needs their text or the disk.
import type { AgentName } from './snapshot.ts';

export type ImportOutcome =
  | 'found'
  | 'missing'
  /** It names a folder, or something else that is no regular file. */
  | 'not a file'
  /** The file in `meant` exists, but this agent does not read the spelling that way. */
  | 'misspelt'
  /** It lies in a home folder that was not read, or past a limit. */
  | 'not read';

/** An `@path`, as one agent reads it. Any word after an `@` is one, so `missing` alone is no defect. */
export interface Import {
  agent: AgentName;
  line: number;
  /** Without its `@`. Absent when the file's text is withheld. */
  written?: string;
  outcome: ImportOutcome;
  /** The real file, when found. */
  target?: string;
  /** The symlink that the import names, if it names one. */
  foundAs?: string;
  meant?: string;
  /** It holds only when the importing file is reached by this symlink. */
  via?: string;
  /** A command's `@file`: attached on invocation, and relative to the working folder. */
  isAttachment?: boolean;
  /** The working folder in which an attachment leads to `target`. Absent when it does in all. */
  workdir?: string;
}

export interface FrontMatter {
  /** Empty when the file's text is withheld. */
  keys: { name: string; line: number }[];
  /** Claude's globs, split at commas. */
  paths?: string[];
  /** Cursor's. */
  globs?: string[];
  /** Copilot's. */
  applyTo?: string[];
  /** Of a skill or subagent. */
  name?: string;
  hasDescription?: boolean;
  alwaysApply?: boolean;
  disablesModelInvocation?: boolean;
  excludesAgent?: boolean;
}

/** Why a part of a file was not read. The message is ours and quotes nothing. */
export interface ReadingProblem {
  /** Absent for broken syntax. */
  kind?: 'limit' | 'encoding';
  line: number;
  message: string;
}

/** A file that looks meant for an agent, under a name that the agent does not look for. */
export interface NearMiss {
  agents: AgentName[];
  rule: string;
  reason: string;
  /** The path that would work. */
  spelling: string;
}

export interface Symlink {
  /** A link, or a file below a linked folder. */
  path: string;
  /** Absent when it dangles or loops. */
  target?: string;
  isFolder?: boolean;
}

/** The part of a settings file that bears on instructions. */
export interface Settings {
  path: string;
  agent: AgentName;
  privacy?: 'personal' | 'outside the root';
  problems?: ReadingProblem[];
  /** `claudeMdExcludes`, with the files that each matches. An absolute or withheld pattern is left out. */
  excludes?: { pattern?: string; line: number; matches: string[] }[];
  /** Claude's `claude-md-and-agents-md`. */
  loadsBothNames?: boolean;
  /** Codex's `project_doc_fallback_filenames`, or Gemini's `context.fileName`. */
  fileNames?: string[];
  /** Codex's `project_root_markers`, or Gemini's `context.memoryBoundaryMarkers`. */
  rootMarkers?: string[];
  /** Codex's `project_doc_max_bytes`. */
  maxBytes?: number;
  /** The folders in or above this project that the user's Codex settings trust. */
  trustedFolders?: string[];
  /** Those that they mark as untrusted, which is stricter than not naming them. */
  untrustedFolders?: string[];
}

/** Where a variable, such as `CODEX_HOME`, puts an agent's user-level files. */
export interface MovedFolder {
  agent: 'claude' | 'codex' | 'copilot';
  path: string;
}

export interface FolderAbove {
  path: string;
  /** Its files whose full path sorts after the root's, which decides Gemini's order. */
  sortedAfterRoot: string[];
}
