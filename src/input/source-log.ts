import { increment } from '../common/collections.ts';
import type { FoundProblem, ProblemCode } from '../report/problems.ts';
import type { Location, Source } from '../model/report.ts';
import { plural } from '../common/units.ts';
import { LIMITS } from './limits.ts';
import { parseTime } from './time.ts';
import { describeViolation, dropRejectedNull, type Validator } from './validator.ts';

/** Each costs another validation of the record. */
const MOST_NULLS = 100;

/** What is known only once all files are read: a loss (`problem`) or a harmless remark (`note`). */
export type Remark = {
  path: string;
  /** Two files in a folder disagree, as they also do for a moment while both are being written. */
  mayBeRace?: true;
  /** Of the run that it is about, if another record of that run could make up for it. */
  runId?: string;
} & ({ problem: FoundProblem } | { note: string });

/** The account of one input file: what was read from it, and what could not be. */
export class SourceLog {
  records = 0;
  unknownFields = 0;
  /** Set by a format when the file is a program's captured output, where other text is no damage. */
  isCapturedOutput = false;
  /** Why a file that looks like a log gave nothing. */
  refusal?: FoundProblem;
  #damaged = 0;
  #unlisted = 0;
  #unreadTimeLine?: number;
  readonly #problems: FoundProblem[] = [];
  readonly #unknownKinds = new Map<string, number>();

  constructor(
    /** As the report shows it. */
    readonly path: string,
    /** On disk; undefined for standard input. */
    readonly absolutePath?: string,
  ) {}

  at(line: number): Location {
    return { path: this.path, line };
  }

  /** Like `parseTime`, and notes a time that is there but cannot be read. */
  time(value: unknown, line: number): number | undefined {
    const time = parseTime(value);
    if (time === undefined && value) this.#unreadTimeLine ??= line;
    return time;
  }

  /** Counts `value` as a record if it is valid, and as damage if not. */
  accept<T>(validator: Validator<T>, value: unknown, line: number): value is T {
    if (!this.check(validator, value, line)) return false;
    this.records++;
    return true;
  }

  /** Like `accept`, for a container or a part that is not a record itself. */
  check<T>(validator: Validator<T>, value: unknown, line: number): value is T {
    const { unknownFields } = this;
    for (let nulls = 0; nulls <= MOST_NULLS; nulls++) {
      if (validator.call(this, value)) return true;
      this.unknownFields = unknownFields;
      if (!dropRejectedNull(validator, value)) break;
    }
    this.damage(line, 'invalid-record', `An invalid record was skipped: ${describeViolation(validator)}.`);
    return false;
  }

  /** `found` and `known` name versions of one format, such as "trace version 2" and "version 1". */
  rejectNewerVersion(line: number, found: string, known: string): void {
    const message = `This is ${found}, newer than the ${known} that this release reads; upgrade render-trace-report.`;
    this.damage(line, 'newer-version', message);
  }

  damage(line: number, code: ProblemCode, message: string): void {
    this.#damaged++;
    if (this.#problems.length < LIMITS.problemsPerFile) this.#problems.push({ code, message, line });
    else this.#unlisted++;
  }

  countUnknownKind(name: string): void {
    increment(this.#unknownKinds, name);
  }

  toSource(format: string, remarks: readonly Remark[]): Source {
    const all = [...this.#problems, ...remarks.flatMap((found) => ('problem' in found ? found.problem : []))];
    if (this.refusal) all.push(this.refusal);
    const problems = all.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)).slice(0, LIMITS.problemsPerFile);
    const unlisted = this.#unlisted + all.length - problems.length;
    if (unlisted > 0)
      problems.push({ code: 'more-problems', message: `${plural(unlisted, 'more problem')}.` });
    const notes = remarks.flatMap((found) => ('note' in found ? found.note : []));
    if (this.#unreadTimeLine !== undefined) notes.push(unreadTimeNote(this.#unreadTimeLine));
    const unknownKinds = [...this.#unknownKinds].map(([name, count]) => ({ name, count }));
    return {
      path: this.path,
      format,
      records: this.records,
      damaged: this.#damaged + (this.refusal ? 1 : 0),
      problems,
      ...(unknownKinds.length > 0 && { unknownKinds }),
      ...(this.unknownFields > 0 && { unknownFields: this.unknownFields }),
      ...(notes.length > 0 && { notes }),
    };
  }
}

function unreadTimeNote(line: number): string {
  return `A time that is neither a date with the year first nor an epoch count was left out, first on line ${line}.`;
}
