import type { JsonObject } from '../input/json.ts';
import type { Remark, SourceLog } from '../input/source-log.ts';
import type { DraftRun } from '../model/draft.ts';
import type { Intake } from '../redact/intake.ts';

export interface Format {
  /** The value of `sources[].format`. */
  name: string;
  /**
   * By content, and loosely: an invalid or newer record of this format is still its record. A whole document is
   * one record, and so is each item of a top-level array, at `index`. An archive is a folder in `path`.
   */
  recognises(record: JsonObject, path: string, index?: number): boolean;
  /** A record too plain to claim a file, which is this format's once the file is. */
  continues?(record: JsonObject): boolean;
  /** Claims a file with no whole record, from the start of a torn one (empty for an empty file). */
  recognisesRemnant(text: string, path: string): boolean;
  /** Claims a file that holds no JSON at all, by its name. */
  ownsName?(path: string): boolean;
  /** Files that are no JSON, such as protobuf or a number in a text file. Each is read whole. */
  otherFiles?: {
    /** Asked of every file before it is read as JSON, with its first 4 KiB. */
    claims(path: string, opening: Buffer): boolean;
    /** The records to push. With none, the file is skipped. What is broken goes to `source.damage`, and is not thrown. */
    decode(bytes: Buffer, source: SourceLog): Iterable<JsonObject> | Promise<Iterable<JsonObject>>;
  };
  /**
   * Of a file that was found in a folder, by its whole path. A harness keeps many that are no traces: one that is
   * `ignored` is not read, and one that is `optional` is no loss if its format is unknown.
   */
  sideFileOf?(path: string): 'ignored' | 'optional' | undefined;
  /** Lines that the producer prints between records. A file of nothing else is no error. */
  progressLine?: RegExp;
  /** Files that belong to a named one and are read with it, such as the logs of a session's subagents. */
  companionsOf?(absolutePath: string): string[];
  /** The folders in which such files can appear. They need not exist. */
  companionFoldersOf?(absolutePath: string): string[];
  /** Its runs come from the one builder, and can be records of the same run as another such format's. */
  isConversation?: true;
  createReducer(intake: Intake): Reducer;
}

/** One fold over all the files of a format. */
export interface Reducer {
  /**
   * Validates through `source`, copies what the report needs, and lets go of the record. Those of one file come in
   * order, with one `source`; files come in any order. An `index` of 0 opens an array.
   */
  push(record: JsonObject, source: SourceLog, line: number, index?: number): void;
  /** A file of this format was given, but holds no whole record. */
  pushRemnant?(source: SourceLog): void;
  /** Takes back all that a small side file gave, which spares reading the others again. False if it cannot. */
  forget?(source: SourceLog): boolean;
  /**
   * May be called again after more records, and what it returned before stays as it was. A run or step that no
   * later record touched should be the same object again, since following a file then passes over it.
   * `isLast` promises that no record follows, so that nothing needs copying and the fold may be let go.
   */
  finish(isLast?: boolean): { runs: DraftRun[]; remarks: Remark[] };
}
