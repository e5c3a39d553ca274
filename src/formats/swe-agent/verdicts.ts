/* SWE-bench writes its reports into another tree, and one task's id recurs in every job. */
import { posix } from 'node:path';
import { groupBy } from '../../common/collections.ts';
import type { Conversations, ThreadWriter } from '../../conversation/index.ts';
import type { At, Grade } from '../../conversation/types.ts';
import { isObject, type JsonObject } from '../../input/json.ts';
import type { Remark, SourceLog } from '../../input/source-log.ts';
import { validatorFor, type RecordOf } from '../../input/validation.ts';

const is = { verdict: validatorFor('swe-agent#verdict'), summary: validatorFor('swe-agent#summary') };
const AMBIGUOUS =
  'It could grade more than one of the trajectories, so it grades none. Name one job at a time.';

interface Filed {
  task: string;
  path: string;
}

interface Attempt extends Filed {
  thread: ThreadWriter;
}

interface Verdict extends Filed {
  at: At;
  grade: Grade;
  /** The run that it makes if no trajectory is its own. A job's summary makes none. */
  alone?: ThreadWriter;
}

const isVerdict = (value: unknown): boolean =>
  isObject(value) && 'resolved' in value && 'patch_exists' in value;

export function isReport(record: JsonObject): boolean {
  return (
    isVerdict(record) ||
    isVerdict(Object.values(record)[0]) ||
    ('resolved_ids' in record && 'unresolved_ids' in record)
  );
}

export class Verdicts {
  readonly #attempts: Attempt[] = [];
  readonly #verdicts: Verdict[] = [];

  constructor(private readonly conversations: Conversations) {}

  add(attempt: Attempt): void {
    this.#attempts.push(attempt);
  }

  readReport(record: JsonObject, log: SourceLog, line: number): void {
    const filed = { path: log.path, at: { source: log.at(line) } };
    if ('resolved_ids' in record) {
      if (!log.accept(is.summary, record, line)) return;
      for (const task of record.resolved_ids)
        this.#verdicts.push({ ...filed, task, grade: { passed: true } });
      for (const task of record.unresolved_ids)
        this.#verdicts.push({ ...filed, task, grade: { passed: false } });
      return;
    }
    // SWE-smith names the task only by the folder.
    for (const [task, verdict] of isVerdict(record)
      ? [[posix.basename(posix.dirname(log.absolutePath ?? log.path)), record] as const]
      : Object.entries(record)) {
      if (!log.accept(is.verdict, verdict, line)) continue;
      const alone = this.conversations.open(filed.at, { producer: 'SWE-bench' });
      const grade = gradeOf(verdict);
      alone.describe({ trial: { task }, grade, lacks: ['steps', 'times', 'tokens', 'ending'] });
      this.#verdicts.push({ ...filed, task, grade, alone });
    }
  }

  /** A report grades the trajectory of its task among those that lie nearest to it, and of its model if it names one. */
  join(): Remark[] {
    const byTask = groupBy(this.#attempts, ({ task }) => task);
    const occupied = new Set(this.#attempts.flatMap(({ path }) => foldersOf(path)));
    const models = new Set(this.#attempts.map(modelFolderOf));
    const claims = this.#verdicts.map((verdict) => {
      const nearest = foldersOf(verdict.path).findLast((folder) => occupied.has(folder)) ?? '';
      const model = verdict.path.split('/').find((folder) => models.has(folder));
      const near = (byTask.get(verdict.task) ?? []).filter(
        (attempt) =>
          attempt.path.startsWith(nearest) && (model === undefined || modelFolderOf(attempt) === model),
      );
      verdict.alone?.describe({ isNoRun: near.length > 0 });
      return { verdict, owners: mostAlike(near, verdict) };
    });

    for (const { thread } of this.#attempts) thread.describe({ grade: {} });
    const unclear = claims.filter(({ owners }) => owners.length > 1).map(({ verdict }) => verdict);
    for (const [owner, own] of groupBy(
      claims.filter(({ owners }) => owners.length === 1),
      ({ owners }) => owners[0]!,
    )) {
      const verdicts = own.map(({ verdict }) => verdict);
      const detailed = verdicts.filter(({ alone }) => alone);
      const [best, ...rivals] = mostAlike(detailed.length > 0 ? detailed : verdicts, owner);
      if (rivals.some(({ grade }) => grade.passed !== best!.grade.passed)) unclear.push(best!, ...rivals);
      else {
        owner.thread.describe({ grade: best!.grade });
        owner.thread.touch(best!.at);
      }
    }
    return [...new Set(unclear.map(({ path }) => path))].map((path) => ({ path, note: AMBIGUOUS }));
  }
}

function gradeOf({
  resolved,
  infra_failure: isBroken,
  tests_status: tests,
}: RecordOf<'swe-agent#verdict'>): Grade {
  if (isBroken) return {};
  const { FAIL_TO_PASS: targets, PASS_TO_PASS: others } = tests ?? {};
  if (!targets) return { passed: resolved };
  const failed = targets.failure.concat(others?.failure ?? []);
  return {
    passed: resolved,
    checks: { total: failed.length + targets.success.length + (others?.success.length ?? 0), failed },
    targets: { fixed: targets.success.length, total: targets.success.length + targets.failure.length },
  };
}

/** Outermost first, from the empty path on. */
function foldersOf(path: string): string[] {
  return path.split('/').map((_, index, names) =>
    names
      .slice(0, index)
      .map((name) => `${name}/`)
      .join(''),
  );
}

function modelFolderOf({ thread }: Attempt): string | undefined {
  return thread.about.model?.replaceAll('/', '__');
}

/** People name an evaluation after its job, so the paths that share the most words belong together. */
function mostAlike<T extends Filed>(candidates: readonly T[], { path }: Filed): T[] {
  const wordsOf = (text: string): string[] => text.toLowerCase().split(/[^a-z\d]+/);
  const words = new Set(wordsOf(path));
  const shared = candidates.map((each) => new Set(wordsOf(each.path).filter((word) => words.has(word))).size);
  const most = shared.reduce((a, b) => Math.max(a, b), 0);
  return candidates.filter((_, index) => shared[index] === most);
}
