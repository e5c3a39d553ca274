/* Inspect AI's logs: one JSON document, or the members of an `.eval` archive, which come one sample at a time. */
import type { Conversations, ThreadWriter } from '../../conversation/index.ts';
import type { About, At } from '../../conversation/types.ts';
import { isObject, type JsonObject } from '../../input/json.ts';
import { unpackedName } from '../../input/paths.ts';
import type { Remark, SourceLog } from '../../input/source-log.ts';
import { validatorFor, type RecordOf } from '../../input/validation.ts';
import { plural } from '../../common/units.ts';
import { adapted, type Adapter } from '../adapter.ts';
import type { Format } from '../format.ts';
import { endOfError, PRODUCER, SampleReader } from './sample.ts';
import { gradeOf } from './scores.ts';

type Header = RecordOf<'inspect#header'>;

/** One task, run with one model. */
interface Eval {
  /** Of its header, or else of its first record. */
  at: At;
  header?: Pick<Header, 'status'> & { about: About; expected?: number };
  /** By id and epoch. A sample's own thread is first. */
  samples: Map<string, ThreadWriter[]>;
  summarised: Set<string>;
  hasFailedSample?: boolean;
  /** Stands for the eval where no sample tells what became of it. */
  standIn?: ThreadWriter;
}

const is = {
  header: validatorFor('inspect#header'),
  sample: validatorFor('inspect#sample'),
  summary: validatorFor('inspect#summary'),
};
const MEMBER =
  /^(?:(.*)\/)?(?:samples\/.+|header|_journal\/start|_journal\/summaries\/\d+)\.json$|^(?:(.*)\/)?(?:summaries|reductions)\.json$/;
const TORN_START =
  /^\s*\{\s*(?:"version"\s*:\s*\d+,\s*(?:"status"\s*:\s*"\w+",\s*)?"eval"|"id"\s*:[^\n]{1,300}?,\s*"epoch"\s*:\s*\d+,\s*"input")/;
const UNFINISHED = new Map([
  ['error', 'The eval ended with an error, so samples may be missing.'],
  ['cancelled', 'The eval was cancelled, so samples may be missing.'],
]);

export const inspect: Format = {
  name: 'inspect',
  recognises: (record, path) =>
    (isObject(record.eval) &&
      'task' in record.eval &&
      'model' in record.eval &&
      ('plan' in record || 'status' in record)) ||
    ('epoch' in record &&
      'id' in record &&
      'target' in record &&
      ('messages' in record || MEMBER.test(path))) ||
    ('scorer' in record && 'samples' in record && MEMBER.test(path)),
  recognisesRemnant: (text, path) =>
    TORN_START.test(text) || (text !== '' && path.includes('.eval/') && MEMBER.test(path)),
  ...adapted((conversations) => new InspectAdapter(conversations)),
};

class InspectAdapter implements Adapter {
  readonly #evals = new Map<string, Eval>();
  #samplesRead = 0;

  constructor(private readonly conversations: Conversations) {}

  push(record: JsonObject, log: SourceLog, line: number): void {
    const member = 'eval' in record && 'samples' in record ? null : MEMBER.exec(unpackedName(log.path));
    const key = member
      ? (member[1] ?? member[2] ?? '')
      : `${log.path}:${'eval' in record ? this.#evals.size : ''}`;
    const at = { source: log.at(line) };
    const found: Eval = this.#evals.get(key) ?? { at, samples: new Map(), summarised: new Set() };
    this.#evals.set(key, found);
    if ('eval' in record) {
      if (!log.accept(is.header, record, line)) return;
      // The journal's start says less than the header, whichever is read first.
      if (record.status !== undefined || found.header?.status === undefined)
        this.#readHeader(found, record, log, line);
      for (const sample of record.samples ?? []) this.#readSample(found, sample, log, line);
    } else if ('messages' in record) this.#readSample(found, record, log, line);
    else if ('scorer' in record) log.records++;
    else if (log.accept(is.summary, record, line)) found.summarised.add(`${record.id}:${record.epoch}`);
  }

  finish(): Remark[] {
    return [...this.#evals.values()].flatMap((found): Remark | [] => {
      const { header, samples, standIn, hasFailedSample } = found;
      for (const [thread] of samples.values())
        thread!.describe({
          ...header?.about,
          trial: { ...thread!.about.trial!, ...header?.about.trial, task: thread!.about.trial!.task },
        });
      standIn?.describe({ isNoRun: samples.size > 0 && (header?.status !== 'error' || !!hasFailedSample) });
      const message = lossIn(found);
      return message ? { path: found.at.source.path, problem: { code: 'missing-end', message } } : [];
    });
  }

  #readHeader(found: Eval, header: Header, log: SourceLog, line: number): void {
    const { eval: spec, status, error, results, stats } = header;
    const about: About = {
      version: spec.packages?.inspect_ai,
      trial: { task: spec.task, suite: spec.task, variant: spec.model, job: spec.task_id },
    };
    const expected = spec.config?.log_samples === false ? 0 : results?.completed_samples;
    found.at = { source: log.at(line), time: log.time(spec.created, line) };
    found.header = { status, about, expected };
    found.standIn?.describe({ isNoRun: true });
    const thread = (found.standIn = this.conversations.open(found.at, { producer: PRODUCER }));
    const scores = (results?.scores ?? []).flatMap(({ name, metrics = {} }) =>
      Object.entries(metrics).map(([metric, entry]) => ({
        name: `${name}.${metric}`,
        value: isObject(entry) ? entry.value : undefined,
      })),
    );
    thread.describe({
      ...about,
      trial: { ...about.trial!, suite: undefined },
      grade: { scores },
      lacks: ['steps', 'tokens', 'prompt'],
    });
    const end = { ...found.at, time: log.time(stats?.completed_at, line) };
    thread.touch(end);
    if (status === 'error') thread.endTurn(end, endOfError(thread, error?.message));
    if (status === 'cancelled') thread.endTurn(end, { how: 'interrupted' });
  }

  #readSample(found: Eval, sample: unknown, log: SourceLog, line: number): void {
    if (!log.accept(is.sample, sample, line)) return;
    const { id, epoch, uuid, scores, error } = sample;
    // A retried eval copies the samples that were done, which count once. One that was scored anew is another run.
    const identity = uuid
      ? `${uuid}:${JSON.stringify(gradeOf(scores).scores)}`
      : `inspect-sample-${++this.#samplesRead}`;
    const threads = new SampleReader(this.conversations, sample, identity, log, line).read();
    threads[0]!.describe({
      trial: { task: /^\d+$/.test(String(id)) ? `sample ${id}` : String(id), attempt: epoch },
    });
    // An archive is only ever appended to, so a member that comes again replaces the earlier one.
    for (const replaced of found.samples.get(`${id}:${epoch}`) ?? []) replaced.describe({ isNoRun: true });
    found.samples.set(`${id}:${epoch}`, threads);
    found.hasFailedSample ||= error !== undefined && !/Cancelled/.test(error.message ?? '');
  }
}

function lossIn({ header, samples, summarised }: Eval): string | undefined {
  if (!header) return "The log's header is missing, and with it the task, the model and how the eval ended.";
  if (header.status !== 'success')
    return UNFINISHED.get(header.status ?? '') ?? 'The eval has not finished, so samples may be missing.';
  const missing = header.expected === 0 ? 0 : Math.max(header.expected ?? 0, summarised.size) - samples.size;
  return missing > 0 ? `The log lacks ${plural(missing, 'sample')} that the eval ran.` : undefined;
}
