/*
 * A project's instruction files, as the report JSON stores them.
 *
 * A path is relative to the project's root, with `/`. Outside the root it starts with `~/` where it lies
 * in the home folder, and with `../` otherwise. A symlink is known by the real file that it leads to.
 * Only `text` holds a file's words. All else is a fact about the raw file, so that masking or withholding
 * the text changes no answer. Lines count from 1.
 */
import type {
  FolderAbove,
  FrontMatter,
  Import,
  MovedFolder,
  NearMiss,
  ReadingProblem,
  Settings,
  Symlink,
} from './snapshot-facts.ts';

export type * from './snapshot-facts.ts';

export type AgentName = 'claude' | 'codex' | 'gemini' | 'cursor' | 'copilot';

export interface Snapshot {
  /** Whether user-level files and those above the root were read. */
  includesHome: boolean;
  /** Sorted by path. */
  files: InstructionFile[];
  /** The other names of those files, linked folders, and links that lead nowhere. Sorted by path. */
  symlinks: Symlink[];
  settings: Settings[];
  /** Each `.git`, and whatever else a setting names as the mark of a root. */
  rootMarkers: string[];
  /** Top down, from the highest that holds anything of interest. */
  foldersAbove: FolderAbove[];
  movedFolders?: MovedFolder[];
  /** How many files were left out because a limit was reached. */
  filesLeftOut?: number;
}

export interface InstructionFile {
  path: string;
  bytes: number;
  /** Why a report leaves its text out, unless content is asked for. */
  privacy?: 'personal' | 'outside the root' | 'not Markdown';
  /** With LF line ends and no byte-order mark. Absent when withheld. */
  text?: string;
  /** In order. They do not overlap, and cover every line that is not blank. */
  spans: SpanBounds[];
  /** Links and paths in its prose. They load nothing. Empty when the text is withheld. */
  references: Reference[];
  /** Why it has neither text nor spans. */
  unread?: 'too large' | 'not text' | 'unreadable' | 'only linked';
  /** An earlier file with the same text, where Copilot would send only one of them. */
  copyOf?: string;
  /** It opens with a byte-order mark, which hides front matter from some agents. */
  hasByteOrderMark?: boolean;
  /** For each agent that could load this file and expands `@path`. */
  imports?: Import[];
  frontMatter?: FrontMatter;
  problems?: ReadingProblem[];
  nearMiss?: NearMiss;
  /** The raw size of each line with its line end, where Codex could cut the file. */
  lineBytes?: number[];
  /** Of a Gemini command: the lines of its `prompt`. */
  prompt?: { lineStart: number; lineEnd: number };
}

export type SpanKind =
  'heading' | 'paragraph' | 'item' | 'table' | 'code' | 'front matter' | 'comment' | 'html' | 'text';

export interface SpanBounds {
  kind: SpanKind;
  lineStart: number;
  lineEnd: number;
  /** Of a heading, from 1 to 6. */
  depth?: number;
  /** The bytes of front matter, or of the comments in a block that opens with one: what an agent may strip. */
  hiddenBytes?: number;
}

export interface Reference {
  kind: 'link' | 'mention';
  line: number;
  /** As written, without a fragment. */
  written: string;
  /** The file or folder that it leads to. Absent when there is none. */
  target?: string;
}

/** Nothing is active without one. Its paths are relative to the root. */
export interface Context {
  agent: AgentName;
  /** Where the agent starts; `.` for the root. */
  workdir: string;
  /** A file that the agent then reads. */
  target?: string;
  /** A command or skill that the user invokes, without its `/` or `$`. */
  command?: string;
}

export interface Diagnostic {
  code: string;
  /** Only errors fail `instructions check`. */
  severity: 'error' | 'warning' | 'note';
  path: string;
  line?: number;
  message: string;
  fix?: string;
  /** Absent when it concerns every agent. */
  agents?: AgentName[];
}

export interface Instructions {
  /** The context that the report opens in. */
  context: Context;
  snapshot: Snapshot;
  /** Errors first. */
  diagnostics: Diagnostic[];
}
